package catalog

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/pflag"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/rounds"
	"example.com/gridlab/bench/internal/engine/subject"
)

// Flags are the command-line settings that choose benchmarks and time them.
type Flags struct {
	subject.Timing
	Filter, Suite string
	Rounds        int
}

// AddTiming defines the flags that choose benchmarks and time them.
func (f *Flags) AddTiming(set *pflag.FlagSet, benchtime time.Duration) {
	f.Benchtime.Duration, f.Suite, f.Rounds = benchtime, "default", 1
	set.StringVar(&f.Filter, "filter", "", "take the benchmarks, of any suite, whose name matches this `REGEXP`")
	set.Var(&f.Benchtime, "benchtime", "how long to time each sample, or a count such as 100x")
	set.DurationVar(&f.Timeout, "timeout", 0, "when a contender counts as hung (default 20s, or 5m on a large case)")
}

// AddAll defines those, and the flags of a run in rounds.
func (f *Flags) AddAll(set *pflag.FlagSet) {
	f.AddTiming(set, 30*time.Millisecond)
	set.IntVar(&f.Rounds, "rounds", 10, "number of samples of each benchmark")
	set.StringVar(&f.Suite, "suite", "default", "default, or full for more and larger sizes")
}

// Lineup checks the settings and picks the benchmarks. The caller must close it.
func (f *Flags) Lineup(problems []suite.Problem) (*Lineup, error) {
	switch {
	case f.Rounds < 1 || f.Rounds > rounds.Max:
		return nil, fmt.Errorf("--rounds is %d; it must be from 1 to %d", f.Rounds, rounds.Max)
	case f.Suite != "default" && f.Suite != "full":
		return nil, fmt.Errorf("--suite is %q; it must be default or full", f.Suite)
	case f.Timeout < 0:
		return nil, errors.New("--timeout must not be negative")
	}
	groups, err := Select(problems, f.Filter, f.Suite == "full")
	if err != nil {
		return nil, err
	}
	return NewLineup(groups, f.Timing)
}
