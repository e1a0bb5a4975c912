package main

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"

	"github.com/spf13/cobra"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/report"
	"example.com/gridlab/bench/internal/engine/table"
)

// gating is what decides how two files are compared, and whether the new one passes.
type gating struct {
	table.Gate
	filter  string
	ignored []string
}

func (g *gating) add(cmd *cobra.Command) {
	cmd.Flags().Var(&g.Thresholds, "fail-above", "exit 1 if a benchmark is significantly worse by more than this, such as 5% or 5%,allocs/op=0%")
	cmd.Flags().Func("allow", "hold the benchmarks that match this `REGEXP` to no threshold; may be repeated", func(text string) error {
		allowed, err := regexp.Compile(text)
		// An empty one, as from a variable that is not set, would match all and switch the gate off.
		if err == nil && text != "" {
			g.Allowed = append(g.Allowed, allowed)
		}
		return err
	})
	cmd.Flags().BoolVar(&g.RequireAll, "require-all", false, "exit 2 unless every benchmark and unit was compared")
}

func (a *app) diffCommand() *cobra.Command {
	var settings gating
	var format report.Format
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Compare two files of Go benchmark output, and fail on a regression",
		Args:  takes(2, 2),
		RunE: func(_ *cobra.Command, args []string) error {
			if args[0] == "-" && args[1] == "-" {
				return errors.New("only one of OLD and NEW can be standard input")
			}
			d, err := a.loadDiff(args, settings)
			if err != nil {
				return err
			}
			return a.printDiff(d, format)
		},
	}
	settings.add(cmd)
	cmd.Flags().StringVar(&settings.filter, "filter", "", "compare only the benchmarks whose names match this `REGEXP`")
	ignoreFlag(cmd, &settings.ignored)
	formatFlag(cmd, &format)
	return cmd
}

func (a *app) loadDiff(paths []string, settings gating) (report.Diff, error) {
	sides, err := a.loadSides(paths, settings)
	if err != nil {
		return report.Diff{}, err
	}
	return settings.decide(sides)
}

func (a *app) loadSides(paths []string, settings gating) (sides []*records.File, err error) {
	names, err := regexp.Compile(settings.filter)
	if err != nil {
		return nil, fmt.Errorf("--filter: %w", err)
	}
	for _, path := range paths {
		file, err := records.Load(path, a.stdin, settings.ignored...)
		if err != nil {
			return nil, err
		}
		unfiltered := len(file.Benchmarks)
		file.Keep(names)
		if unfiltered > 0 && len(file.Benchmarks)+len(file.Run.Outcomes) == 0 {
			return nil, fmt.Errorf("%s: --filter matches none of its benchmarks", file.Name)
		}
		sides = append(sides, file)
	}
	return sides, nil
}

func (g *gating) decide(sides []*records.File) (report.Diff, error) {
	d, err := table.Compare(sides...)
	if err != nil {
		return report.Diff{}, err
	}
	decision, err := d.Decide(g.Gate)
	return report.Diff{Diff: d, Decision: decision}, err
}

// printDiff returns the error that gives the gate's exit status.
func (a *app) printDiff(d report.Diff, format report.Format) error {
	for _, note := range d.Notes {
		a.note(note)
	}
	d.Width = a.width
	page := d.Page()
	if format == report.Text {
		page.Cautions = nil // they go to standard error
	}
	if err := a.printPage(page, format); err != nil {
		return err
	}
	problems := d.Doubts
	if d.Rejected {
		problems = append([]error{errVerdict}, problems...)
	}
	// The first problem decides the exit status, and none goes unsaid.
	for _, problem := range problems[min(len(problems), 1):] {
		a.note(problem.Error())
	}
	return cmp.Or(problems...)
}
