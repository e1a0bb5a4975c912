package main

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"example.com/gridlab/bench/internal/catalog"
	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/subject"
)

// lineupFlags choose built-in benchmarks and time them.
type lineupFlags struct {
	subject.Timing
	filter string
	full   bool
}

func (f *lineupFlags) add(cmd *cobra.Command, benchtime time.Duration) {
	f.Benchtime.Duration = benchtime
	set := cmd.Flags()
	set.StringVar(&f.filter, "filter", "", "take the built-in benchmarks, of any suite, whose name matches this `REGEXP`")
	set.Var(&f.Benchtime, "benchtime", "how long to time each sample, or a count such as 100x")
	set.DurationVar(&f.Timeout, "timeout", 0, "when a benchmark counts as hung (default 20s, or 5m on a large case)")
}

// lineup picks the benchmarks. The caller must close it.
func (f *lineupFlags) lineup(problems []suite.Problem) (*catalog.Lineup, error) {
	if f.Timeout < 0 {
		return nil, errors.New("--timeout must not be negative")
	}
	groups, err := catalog.Select(problems, f.filter, f.full)
	if err != nil {
		return nil, err
	}
	return catalog.NewLineup(groups, f.Timing)
}
