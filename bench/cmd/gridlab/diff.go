package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/gridlab/bench/internal/gate"
	"example.com/gridlab/bench/internal/report"
	"example.com/gridlab/bench/internal/results"
)

func (a *app) diffCommand() *cobra.Command {
	var threshold gate.Threshold
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Compare two files of Go benchmark output, and fail on a regression",
		Args:  takes(2, 2),
		RunE: func(_ *cobra.Command, args []string) error {
			if args[0] == "-" && args[1] == "-" {
				return errors.New("only one of OLD and NEW can be standard input")
			}
			before, _, err := results.Load(args[0], a.stdin)
			if err != nil {
				return err
			}
			after, run, err := results.Load(args[1], a.stdin)
			if err != nil {
				return err
			}
			return a.diff(before, after, run, threshold)
		},
	}
	cmd.Flags().Var(&threshold, "fail-above", "exit 1 if a benchmark is significantly worse by more than this, such as 5%")
	return cmd
}

func (a *app) diff(before, after *results.File, run *results.Run, threshold gate.Threshold) error {
	d, err := gate.Compare(before, after)
	if err != nil {
		return err
	}
	d.AddRun(run)
	for _, note := range d.Notes {
		a.note(note)
	}
	report.WriteDiff(a.stdout, d, threshold)
	regressions, undecided := d.Exceeding(threshold)
	problems := d.Unread
	if len(undecided) > 0 {
		problems = append(problems, fmt.Errorf("%s looks more than %s worse, but there are too few samples to decide; use -count=10", undecided[0].Name, threshold))
	}
	if threshold.IsSet && d.Gated() == 0 {
		problems = append(problems, errors.New("no unit in these files can be gated"))
	}
	if threshold.IsSet && len(regressions)+len(d.Failed) > 0 {
		problems = append([]error{errVerdict}, problems...)
	}
	// The first problem decides the exit status, and none goes unsaid.
	for _, problem := range problems[min(len(problems), 1):] {
		a.note(problem.Error())
	}
	return cmp.Or(problems...)
}
