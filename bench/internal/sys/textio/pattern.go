package textio

import (
	"regexp"
	"sync"
)

// Pattern compiles a regexp on first use, since every sample of a benchmark starts a
// process that links the readers.
func Pattern(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}

// Head returns enough of a line to tell what it is. A regexp would take seconds over the
// whole of a very long one.
func Head(line string) string { return line[:min(len(line), 4<<10)] }
