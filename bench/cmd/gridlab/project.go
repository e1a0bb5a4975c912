package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/project"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/report"
	"example.com/gridlab/bench/internal/engine/schedule"
)

// projectFlags are the flags of the commands that measure a user's own packages.
type projectFlags struct {
	project.Settings
	format report.Format
	dir    string
	// resumes is true if the folder may hold an earlier run.
	resumes bool
}

func (f *projectFlags) add(cmd *cobra.Command) {
	set := cmd.Flags()
	set.StringVar(&f.Flags.Bench, "bench", "", "take the benchmarks that match this `REGEXP`, as go test does (default all)")
	set.DurationVar(&f.For, "for", 0, "the time for the rounds of one benchmark, beyond its first three (default 20s, and less in a large suite)")
	f.Method = schedule.Auto
	set.Var(&f.Method, "method", "auto pairs as tightly as each benchmark allows; turns never runs two programs at once; plain runs each side whole, as go test does")
	set.IntVar(&f.Rounds, "rounds", 0, "take exactly this many rounds (default until it is decided, within --for)")
	set.Var(&f.Flags.Benchtime, "benchtime", "how long to time each sample, or a count such as 100x (default 1s)")
	set.DurationVar(&f.Flags.Timeout, "timeout", 0, fmt.Sprintf("a benchmark counts as hung after this, plus four times what its sample should take (default %v)", build.DefaultTimeout))
	set.StringVar(&f.dir, "out", "", "write the results into this `DIR` (default a new one in your cache)")
	formatFlag(cmd, &f.format)
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if set.Changed("for") && (f.For <= 0 || f.For > 24*time.Hour) {
			return errors.New("--for must be positive, and at most 24h")
		}
		return checkRounds(cmd, f.Rounds)
	}
}

// noCountFlag adds --no-count, and countFlag --count.
func (f *projectFlags) noCountFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.NoCounts, "no-count", false, "run nothing with counters, and look for no mistakes in the benchmarks")
}

func (f *projectFlags) countFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.OnlyCounts, "count", false, "take no times, but count statements, allocations and bytes, which load does not change")
	cmd.MarkFlagsMutuallyExclusive("count", "method")
}

const testsUsage = "for a benchmark that changed: both judges by the middle of three ratios; new runs the new version everywhere; each runs each side's own"

// budgetFlag adds --budget to a command that has the flags of a project.
func budgetFlag(cmd *cobra.Command, budget *time.Duration, leaves string) {
	cmd.Flags().DurationVar(budget, "budget", 0, "end the whole command within this time, and name "+leaves)
	checkOthers := cmd.PreRunE
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed("budget") && *budget <= 0 {
			return errors.New("--budget must be positive")
		}
		return checkOthers(cmd, args)
	}
}

// splitAtDash parts a command's own arguments from those after --.
func splitAtDash(cmd *cobra.Command, args []string) (own, rest []string) {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		return args[:dash], args[dash:]
	}
	return args, nil
}

// withProject checks the flags, and gives work the user's module until it ends.
func (a *app) withProject(f *projectFlags, packages, goTestFlags []string, work func(context.Context, *project.Project) error) error {
	f.Dir, f.Patterns, f.Progress, f.Command = ".", packages, a.stderr, a.command()
	err := f.Flags.Parse(goTestFlags)
	switch {
	case err != nil:
	case f.Flags.Timeout < 0:
		err = errors.New("--timeout must not be negative")
	case f.dir != "" && !f.resumes:
		err = records.CheckFree(f.dir)
	}
	if err != nil {
		return err
	}
	return interruptible(func(ctx context.Context) error {
		p, err := project.Open(f.Settings)
		if err != nil {
			return err
		}
		defer p.Close()
		return work(ctx, p)
	})
}

// destination gives dir, or else a new folder in the user's cache, and says which.
func (a *app) destination(dir, prefix string) func() (string, error) {
	return func() (_ string, err error) {
		if dir == "" {
			dir, err = records.NewCacheDir(prefix)
		}
		if err == nil {
			a.note("measuring into " + dir)
		}
		return dir, err
	}
}
