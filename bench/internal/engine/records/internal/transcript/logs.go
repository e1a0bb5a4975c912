package transcript

import (
	"iter"
	"strings"

	"example.com/gridlab/bench/internal/sys/textio"
)

// logIndent is how far package testing indents a log, and its further lines twice as far.
const logIndent = 4

var logPrefix = textio.Pattern(`(?:^\s*|    )\S+\.go:\d+: `)

// logStart returns where a log's first line starts, with its indentation, or -1.
func logStart(text string) int {
	if !strings.Contains(text, ".go:") {
		return -1
	}
	if at := logPrefix().FindStringIndex(text); at != nil {
		return at[0]
	}
	return -1
}

func indentation(text string) (columns int) {
	margin := text[:len(text)-len(strings.TrimLeft(text, " \t"))]
	return len(margin) + 7*strings.Count(margin, "\t")
}

// skipLogs leaves out what b.Log wrote. Under -v that comes at once, and otherwise after
// a line such as "--- BENCH: name".
func skipLogs(lines iter.Seq[raw]) iter.Seq[raw] {
	return func(yield func(raw) bool) {
		// Lines that are indented this far belong to a log. At 0, none do.
		inside := 0
		for line := range lines {
			text := strings.TrimSpace(line.text)
			if text == "" || inside > 0 && indentation(line.text) >= inside {
				continue
			}
			inside = 0
			// Package log writes the same prefix, but does not indent it.
			if strings.HasPrefix(text, MarkPrefix) {
				line.text = text // it may quote a log
			} else if at := logStart(line.text); at >= 0 && indentation(line.text[at:]) >= logIndent {
				inside, line.text = 2*logIndent, line.text[:at]
			} else if strings.Contains(text, "--- BENCH: ") || strings.Contains(text, "--- FAIL: ") || strings.Contains(text, "--- SKIP: ") {
				inside = indentation(line.text) + logIndent
			}
			if line.text != "" && !yield(line) {
				return
			}
		}
	}
}
