package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"example.com/gridlab/bench/internal/engine/profiler"
	"example.com/gridlab/bench/internal/engine/project"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/report"
	"example.com/gridlab/bench/internal/engine/subject"
)

func (a *app) profileCommand() *cobra.Command {
	var builtIn lineupFlags
	var own projectFlags
	var plan profiler.Plan
	cmd := &cobra.Command{
		Use:                   "profile cpu|mem|wait (--bench REGEXP [PACKAGE...] [-- GO-TEST-FLAG...] | --filter REGEXP)",
		Short:                 "Show where one operation takes its time or its memory, or waits, with a flame graph",
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			words, goTest := splitAtDash(cmd, args)
			if len(words) == 0 {
				return fmt.Errorf("wrong number of arguments; usage: %s", cmd.UseLine())
			}
			if err := plan.Kind.Set(words[0]); err != nil {
				return err
			}
			switch isOwn := own.Flags.Bench != "" || len(args) > 1; {
			case isOwn == (builtIn.filter != ""):
				return errors.New("choose your own benchmarks with --bench and packages, or built-in ones with --filter; see gridlab list")
			case !isOwn && plan.Kind == subject.Wait:
				return errors.New("the built-in benchmarks only compute, so profile wait is for your own; choose those with --bench")
			case !isOwn:
				return a.profileBuiltIn(plan, builtIn)
			}
			own.Flags.Timing = builtIn.Timing
			return a.withProject(&own, words[1:], goTest, func(ctx context.Context, p *project.Project) error { return a.profileProject(ctx, plan, p) })
		},
	}
	builtIn.add(cmd, 2*time.Second)
	cmd.Flags().StringVar(&own.Flags.Bench, "bench", "", "take the benchmarks of your packages that match this `REGEXP`, as go test does")
	own.noCountFlag(cmd)
	cmd.Flags().StringVar(&plan.Dir, "out", "", "write the profiles into this `DIR` (default a new one in your cache, or with --filter under results/local)")
	return cmd
}

func (a *app) profileBuiltIn(plan profiler.Plan, flags lineupFlags) error {
	lineup, err := flags.lineup(a.problems)
	if err != nil {
		return err
	}
	defer lineup.Close()
	self, err := os.Executable()
	if err == nil && plan.Dir == "" {
		plan.Dir, err = records.NewLocalDir("profile-")
	}
	if err != nil {
		return err
	}
	plan.Subjects = lineup.Subjects(self)
	return interruptible(func(ctx context.Context) error { return a.profile(ctx, plan) })
}

func (a *app) profileProject(ctx context.Context, plan profiler.Plan, p *project.Project) (err error) {
	var warnings []records.Warning
	plan.Subjects, warnings, err = p.Profiled(ctx)
	if err == nil && plan.Dir == "" {
		plan.Dir, err = records.NewCacheDir("profile-")
	}
	if err != nil {
		return err
	}
	err = a.profile(ctx, plan)
	report.Page{Warnings: report.WarningLines(warnings)}.WriteText(a.stdout, false)
	return err
}

func (a *app) profile(ctx context.Context, plan profiler.Plan) error {
	failures, err := plan.Run(ctx, a.stdout)
	if err == nil && failures > 0 {
		return errVerdict
	}
	return err
}
