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
	var format report.Format
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Compare two files of Go benchmark output, and fail on a regression",
		Args:  takes(2, 2),
		RunE: func(_ *cobra.Command, args []string) error {
			if args[0] == "-" && args[1] == "-" {
				return errors.New("only one of OLD and NEW can be standard input")
			}
			d, err := a.loadDiff(args[0], args[1], threshold)
			if err != nil {
				return err
			}
			return a.printDiff(d, format)
		},
	}
	failAboveFlag(cmd, &threshold)
	formatFlag(cmd, &format)
	return cmd
}

func (a *app) loadDiff(oldPath, newPath string, threshold gate.Threshold) (report.Diff, error) {
	before, err := results.Load(oldPath, a.stdin)
	if err != nil {
		return report.Diff{}, err
	}
	after, err := results.Load(newPath, a.stdin)
	if err != nil {
		return report.Diff{}, err
	}
	d, err := gate.Compare(before, after)
	if err != nil {
		return report.Diff{}, err
	}
	return report.Diff{Diff: d, Decision: d.Decide(threshold)}, nil
}

// printDiff returns the error that gives the gate's exit status.
func (a *app) printDiff(d report.Diff, format report.Format) error {
	for _, note := range d.Notes {
		a.note(note)
	}
	if err := format.WriteDiff(a.stdout, d); err != nil {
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
