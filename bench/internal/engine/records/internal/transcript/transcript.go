// Package transcript finds the lines of Go's benchmark format in all that go test wrote.
// It follows the source of package testing, and works in stages:
//
//	unstamp   takes off what a CI service put before each line
//	unwrap    joins the events of go test -json into lines
//	skipLogs  sets aside what benchmarks logged
//	sifter    sets aside what they printed, and joins the results that this had split
//
// benchfmt skips in silence what it does not recognise. Here, whatever looks like a
// result is either passed on or reported.
package transcript

import (
	"fmt"
	"slices"

	"example.com/gridlab/bench/internal/sys/textio"
)

// Kind is what a line is.
type Kind int

// The kinds.
const (
	Result  Kind = iota // for benchfmt to parse, or to refuse
	Config              // "key: value"
	Unit                // "Unit name key=value"
	End                 // PASS, or go test's ok
	Failure             // the text says how the run failed
	Mark                // gridlab's own, which starts with MarkPrefix
	Damage              // the text says what is wrong with the line
)

// MarkPrefix starts the lines that gridlab puts among its samples.
const MarkPrefix = "#gridlab "

// Line is a line that matters, with its number in the file.
type Line struct {
	Kind   Kind
	Text   string
	Number int
}

// raw is a line on its way through the stages, with its indentation.
type raw struct {
	text   string
	number int
	// pkg is the package that a JSON event named.
	pkg string
}

// Read returns the lines that matter, in their order.
func Read(r *textio.Reader) ([]Line, error) {
	s := sifter{printed: map[string]bool{}, held: map[string]Line{}}
	for line := range skipLogs(unwrap(unstamp(r), s.damage)) {
		s.take(line)
	}
	return s.finish(), r.Err()
}

func (s *sifter) damage(number int, cause string) {
	s.kept = append(s.kept, Line{Damage, fmt.Sprint("damaged line: ", cause), number})
}

// headerKeys are the keys that package testing writes before a package's results, in order.
var headerKeys = []string{"goos", "goarch", "pkg", "cpu"}

func isHeaderKey(key string) bool { return slices.Contains(headerKeys, key) }
