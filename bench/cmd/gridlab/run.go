package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"example.com/gridlab/bench/internal/catalog"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/report"
	"example.com/gridlab/bench/internal/engine/schedule"
	"example.com/gridlab/bench/internal/sys/progress"
)

func (a *app) runCommand() *cobra.Command {
	var flags lineupFlags
	var dir, suite string
	var count int
	var format report.Format
	cmd := &cobra.Command{
		Use:   "run [FILE...]",
		Short: "Check every contender's answers, then measure and compare them",
		Long:  "Check every contender's answers, then measure and compare them.\nWith FILEs (Moving AI maps, PNG images, point lists or RLE), they are the cases.",
		RunE: func(cmd *cobra.Command, files []string) (err error) {
			if err := checkRounds(cmd, count); err != nil {
				return err
			}
			if suite != "default" && suite != "full" {
				return fmt.Errorf("--suite is %q; it must be default or full", suite)
			}
			flags.full = suite == "full"
			problems := a.problems
			if len(files) > 0 {
				if problems, err = catalog.FromFiles(files, a.stdin, a.note); err != nil {
					return err
				}
			}
			lineup, err := flags.lineup(problems)
			if err != nil {
				return err
			}
			defer lineup.Close()
			return a.measure(lineup, count, dir, format)
		},
	}
	flags.add(cmd, schedule.DefaultBenchtime)
	cmd.Flags().IntVar(&count, "rounds", 0, fmt.Sprintf("number of samples of each benchmark (default %d, and more in a close race)", schedule.DefaultRounds))
	cmd.Flags().StringVar(&suite, "suite", "default", "default, or full for more and larger sizes")
	formatFlag(cmd, &format)
	cmd.Flags().StringVar(&dir, "out", "", "write the results into this `DIR` (default a new one under results/local)")
	return cmd
}

func (a *app) measure(lineup *catalog.Lineup, count int, dir string, format report.Format) error {
	self, err := os.Executable()
	if err == nil && dir == "" {
		dir, err = records.NewLocalDir("")
	}
	if err != nil {
		return err
	}
	folder, err := records.Create(dir, records.NewRun(a.command()))
	if err != nil {
		return err
	}
	operations := lineup.Operations(count, self, folder)
	a.note("measuring into " + dir)
	return a.conclude(folder, format, interruptible(func(ctx context.Context) error { return operations.Run(ctx, progress.New(a.stderr, progress.Unknown)) }))
}

// conclude reports a run that ended with the given error, unless that spoiled it.
func (a *app) conclude(folder *records.Folder, format report.Format, stopped error) error {
	if stopped != nil && !errors.Is(stopped, context.Canceled) {
		return stopped
	}
	if err := a.report(folder.Dir, reporting{format: format}); err != nil {
		return cmp.Or(stopped, err)
	}
	if len(folder.Run.Failures()) > 0 {
		return errVerdict
	}
	return stopped
}

func (a *app) listCommand() *cobra.Command {
	var filter string
	var packages bool
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the benchmarks of every suite",
		Args:  takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			groups, err := catalog.Select(a.problems, filter, true)
			var lines []string
			for _, group := range groups {
				for _, contender := range group.Contenders {
					if lines = append(lines, group.Problem.Benchmark(group.Case, contender.Name)); packages {
						lines[len(lines)-1] = group.Problem.Package
					}
				}
			}
			for _, line := range slices.Compact(lines) {
				fmt.Fprintln(a.stdout, line)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&filter, "filter", "", "list only the names that match this `REGEXP`")
	cmd.Flags().BoolVar(&packages, "packages", false, "list the Go packages that have those benchmarks")
	return cmd
}
