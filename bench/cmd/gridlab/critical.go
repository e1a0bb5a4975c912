package main

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"example.com/gridlab/bench/internal/engine/report"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/percolation"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/critical"
)

func (a *app) criticalCommand() *cobra.Command {
	e := percolation.Experiment{Trial: critical.Trial{Rule: closure.Knight()}}
	goal := share{table.Threshold{Fraction: 0.5, IsSet: true}}
	var format report.Format
	cmd := &cobra.Command{Use: "critical SIDE...", Short: "Find the density at which random seeds take over a square board", Args: takes(1, math.MaxInt)}
	cmd.Flags().Var(legs{&e.Rule.P, &e.Rule.Q}, "leaper", "the piece that attacks")
	threshold := cmd.Flags().Int("threshold", 0, "how many attackers fill a cell (default half of the leaper's moves)")
	cmd.Flags().BoolVar(&e.Wrap, "wrap", false, "make the board a torus, and not a box")
	cmd.Flags().Var(&goal, "share", "how much of the board the closure must hold")
	cmd.Flags().IntVar(&e.Trials, "trials", 100, "how many trials each side gets")
	cmd.Flags().Uint64Var(&e.Seed, "seed", 1, "seed of the random orders")
	formatFlag(cmd, &format)
	dir := cmd.Flags().String("out", "", "write each trial and a report into this `DIR`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		for _, arg := range args {
			side, err := integer("SIDE", arg, 1, critical.MaxSide)
			if err != nil {
				return err
			}
			if !slices.Contains(e.Sides, side) {
				e.Sides = append(e.Sides, side)
			}
		}
		e.Share, e.Rule.Threshold = goal.Fraction, *threshold
		if !cmd.Flags().Changed("threshold") {
			e.Rule.Threshold = len(e.Rule.Moves()) / 2
		}
		if err := e.Validate(); err != nil {
			return err
		}
		return a.experiment(e, *dir, format)
	}
	return cmd
}

func (a *app) experiment(e percolation.Experiment, dir string, format report.Format) error {
	if dir != "" {
		if err := percolation.Claim(dir); err != nil {
			return err
		}
	}
	return interruptible(func(ctx context.Context) error {
		found, stopped := e.Run(ctx, a.stderr)
		if stopped != nil && (!errors.Is(stopped, context.Canceled) || len(found.Sides) == 0) {
			return stopped
		}
		var errSave error
		if dir != "" {
			errSave = found.Save(dir, a.command())
		}
		return cmp.Or(errSave, found.Write(a.stdout, format), stopped)
	})
}
