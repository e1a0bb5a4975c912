package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"example.com/gridlab/bench/internal/gridfile"
	"example.com/gridlab/bench/internal/gridfile/export"
	"example.com/gridlab/bench/internal/judge/solve"
	"example.com/gridlab/bench/internal/sys/atomicfile"
	"example.com/gridlab/bench/internal/sys/progress"
	"example.com/gridlab/bench/internal/sys/textio"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
)

func (a *app) growCommand() *cobra.Command {
	var impl, out string
	rule := closure.Knight()
	cmd := &cobra.Command{Use: "grow [FILE]", Short: "Count the closure of seeds from a point list or RLE", Args: takes(0, 1)}
	cmd.Flags().StringVar(&impl, "impl", "", "the contender to use (default grow_auto)")
	cmd.Flags().Var(legs{&rule.P, &rule.Q}, "leaper", "the piece that attacks")
	cmd.Flags().IntVar(&rule.Threshold, "threshold", rule.Threshold, "how many attackers fill a cell")
	cmd.Flags().StringVar(&out, "out", "", "write the closure to this `FILE`: "+export.Endings)
	limit := memoryLimitFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		contender, err := solve.Pick(closure.Contenders(), func(c closure.Contender) string { return c.Name }, impl, "grow_auto")
		if err == nil {
			err = rule.Validate()
		}
		if err == nil && out != "" {
			err = cmp.Or(export.CheckEnding(out), atomicfile.CheckWritable(out))
		}
		if err != nil {
			return err
		}
		seeds, err := a.readSeeds(optional(args, 0), rule)
		if err != nil {
			return err
		}
		return interruptible(func(ctx context.Context) error {
			return a.grow(ctx, contender, seeds, closure.Options{Rule: rule, MemoryLimit: int64(*limit)}, out)
		})
	}
	return cmd
}

func (a *app) readSeeds(path string, rule closure.Rule) ([]grid.Point, error) {
	seeds, err := textio.Read(path, a.stdin, func(r *textio.Reader) (gridfile.Seeds, error) { return gridfile.ReadDistinctSeeds(r, rule) })
	for _, note := range seeds.Notes {
		a.note(note)
	}
	return seeds.Points, err
}

func showGrowth(meter *progress.Meter) func(int64) {
	return func(cells int64) { meter.Update(cells, "growing: "+humanize.Comma(cells)+" cells") }
}

func (a *app) grow(ctx context.Context, contender closure.Contender, seeds []grid.Point, opts closure.Options, out string) error {
	meter := progress.New(a.stderr, -1)
	opts.Progress = showGrowth(meter)
	set, err := contender.Grow(ctx, seeds, opts)
	meter.Clear()
	if err != nil {
		return fmt.Errorf("%s: %w", contender.Name, err)
	}
	if out != "" {
		meter = progress.New(a.stderr, set.Count())
		opts.Progress = func(cells int64) { meter.Update(cells, "writing") }
		err = export.Closure(ctx, out, seeds, set, opts, func(text string) { meter.Clear(); a.note(out + ": " + text) })
		meter.Clear()
	}
	if err == nil {
		fmt.Fprintln(a.stdout, set.Count())
	}
	return err
}
