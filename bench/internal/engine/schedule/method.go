package schedule

import (
	"errors"
	"slices"

	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
)

// Method is a flag's value: how tightly a user's benchmarks may be paired.
type Method string

// The methods.
const (
	Auto Method = "auto"
	// InTurns never runs two programs at once.
	InTurns Method = "turns"
	// Plain runs each side just as go test does.
	Plain Method = "plain"
)

// Set parses a flag's value.
func (m *Method) Set(text string) error {
	if !slices.Contains([]Method{Auto, InTurns, Plain}, Method(text)) {
		return errors.New("want auto, turns or plain")
	}
	*m = Method(text)
	return nil
}

func (m Method) String() string { return string(m) }

// Type names the value in a flag's usage.
func (Method) Type() string { return "method" }

// limit returns the tightest pairing that the method and the benchmarks of a row allow.
func (m Method) limit(row *BenchmarkRow) gotest.Limit {
	// mostAtOnce bounds the processes that hold their memory at the same time.
	const mostAtOnce = 16
	limit, cells := gotest.NoLimit, row.live()
	switch {
	case m == Plain:
		limit = gotest.Limit{Pairing: subject.Alone, Why: "--method plain asks for it"}
	case len(cells) > mostAtOnce:
		limit = gotest.Limit{Pairing: subject.Alone, Why: "too many are compared at once"}
	case m == InTurns:
		limit = gotest.Limit{Pairing: subject.Turns, Why: "--method turns asks for it"}
	case len(cells) < 2:
		limit = gotest.Limit{Pairing: subject.Turns, Why: "it has no rival"}
	}
	for _, c := range cells {
		limit = limit.Or(c.Subject.Limit)
	}
	return limit
}

// pairingWords say in a report how a benchmark was measured.
var pairingWords = map[subject.Pairing]string{
	subject.Alone:   "plain runs of the package",
	subject.Turns:   "runs in step, in turns",
	subject.Slices:  "runs in step, in slices of time",
	subject.CPUTime: "runs in step, in slices of CPU time",
}
