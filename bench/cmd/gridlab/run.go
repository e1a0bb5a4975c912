package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"example.com/gridlab/bench/internal/catalog"
	"example.com/gridlab/bench/internal/engine/results"
)

func (a *app) runCommand() *cobra.Command {
	var flags catalog.Flags
	var dir string
	cmd := &cobra.Command{
		Use:   "run [FILE...]",
		Short: "Check every contender's answers, then measure and compare them",
		Long:  "Check every contender's answers, then measure and compare them.\nWith FILEs (Moving AI maps, point lists or RLE), they are the cases.",
		RunE: func(_ *cobra.Command, files []string) (err error) {
			problems := a.problems
			if len(files) > 0 {
				if problems, err = catalog.FromFiles(files, a.stdin, a.note); err != nil {
					return err
				}
			}
			lineup, err := flags.Lineup(problems)
			if err != nil {
				return err
			}
			defer lineup.Close()
			return a.measure(lineup, flags.Rounds, dir)
		},
	}
	flags.AddAll(cmd.Flags())
	cmd.Flags().StringVar(&dir, "out", "", "write the results into this `DIR` (default a new one under results/local)")
	return cmd
}

func (a *app) measure(lineup *catalog.Lineup, rounds int, dir string) error {
	self, err := os.Executable()
	if err == nil && dir == "" {
		dir, err = results.NewLocalDir("")
	}
	if err != nil {
		return err
	}
	folder, err := results.Create(dir, results.NewRun("gridlab "+shellquote.Join(a.args...)))
	if err != nil {
		return err
	}
	plan := lineup.Plan(rounds, catalog.Side{Executable: self, Folder: folder})
	a.note("measuring into " + dir)
	stopped := interruptible(func(ctx context.Context) error { return plan.Run(ctx, a.stderr) })
	if stopped != nil && !errors.Is(stopped, context.Canceled) {
		return stopped
	}
	if err := a.report(dir, dir); err != nil {
		return cmp.Or(stopped, err)
	}
	if len(folder.Run.Failures()) > 0 {
		return errVerdict
	}
	return stopped
}

func (a *app) listCommand() *cobra.Command {
	var filter string
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the benchmarks of every suite",
		Args:  takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			groups, err := catalog.Select(a.problems, filter, true)
			for _, group := range groups {
				for _, contender := range group.Contenders {
					fmt.Fprintln(a.stdout, group.Problem.Benchmark(group.Case, contender.Name))
				}
			}
			return err
		},
	}
	cmd.Flags().StringVar(&filter, "filter", "", "list only the names that match this `REGEXP`")
	return cmd
}
