package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"example.com/gridlab/bench/internal/engine/gate"
	"example.com/gridlab/bench/internal/engine/report"
	"example.com/gridlab/bench/internal/engine/results"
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
			before, err := results.Load(args[0], a.stdin)
			if err != nil {
				return err
			}
			after, err := results.Load(args[1], a.stdin)
			if err != nil {
				return err
			}
			return a.diff(before, after, threshold)
		},
	}
	cmd.Flags().Var(&threshold, "fail-above", "exit 1 if a benchmark is significantly worse by more than this, such as 5%")
	return cmd
}

func (a *app) diff(before, after *results.File, threshold gate.Threshold) error {
	d, err := gate.Compare(before, after)
	if err != nil {
		return err
	}
	for _, note := range d.Notes {
		a.note(note)
	}
	decision := d.Decide(threshold)
	report.WriteDiff(a.stdout, d, decision)
	problems := decision.Doubts
	if decision.Rejected {
		problems = append([]error{errVerdict}, problems...)
	}
	// The first problem decides the exit status, and none goes unsaid.
	for _, problem := range problems[min(len(problems), 1):] {
		a.note(problem.Error())
	}
	return cmp.Or(problems...)
}
