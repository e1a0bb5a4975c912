package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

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

// growing is the settings of gridlab grow.
type growing struct {
	closure.Options
	impl, out, generations string
}

func (a *app) growCommand() *cobra.Command {
	g := growing{Options: closure.Options{Rule: closure.Knight()}}
	cmd := &cobra.Command{Use: "grow [FILE]", Short: "Count the closure of seeds from a point list or RLE", Args: takes(0, 1)}
	cmd.Flags().StringVar(&g.impl, "impl", "", "the contender to use (default grow_auto)")
	cmd.Flags().Var(legs{&g.Rule.P, &g.Rule.Q}, "leaper", "the piece that attacks")
	cmd.Flags().IntVar(&g.Rule.Threshold, "threshold", g.Rule.Threshold, "how many attackers fill a cell")
	cmd.Flags().Var(sides{&g.Board}, "box", "grow on a board of this size, with cells from (0,0), and not on the infinite one")
	cmd.Flags().BoolVar(&g.Board.Wrap, "wrap", false, "make the box a torus")
	cmd.Flags().StringVar(&g.out, "out", "", "write the closure to this `FILE`: "+export.Endings)
	cmd.Flags().StringVar(&g.generations, "generations", "", "write how many cells each generation adds to this `FILE`.csv")
	limit := memoryLimitFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		contender, err := solve.Pick(closure.Contenders(), func(c closure.Contender) string { return c.Name }, g.impl, "grow_auto")
		if err := cmp.Or(err, g.validate(), checkSpares(optional(args, 0), g.generations)); err != nil {
			return err
		}
		if moves := len(g.Rule.Moves()); moves == g.Rule.Threshold && !cmd.Flags().Changed("threshold") {
			a.note(fmt.Sprintf("this leaper has only %d moves, and the default threshold asks for all of them; --threshold %d is the usual rule", moves, moves/2))
		}
		seeds, err := a.readSeeds(optional(args, 0), g.Options)
		if err != nil {
			return err
		}
		g.MemoryLimit = int64(*limit)
		return interruptible(func(ctx context.Context) error { return a.grow(ctx, contender, seeds, g) })
	}
	return cmd
}

func (g growing) validate() error {
	switch errEnding := checkEnding(g.generations, ".csv"); {
	case g.Board.Wrap && g.Board.Width == 0:
		return errors.New("--wrap needs a --box")
	case g.Rule == closure.Rule{}:
		// To the library, that would stand for the knight.
		return g.Rule.Validate()
	case errEnding != nil:
		return errEnding
	case g.out != "" && filepath.Clean(g.out) == filepath.Clean(g.generations):
		return errors.New("--out and --generations name the same file")
	}
	return cmp.Or(g.Validate(), export.CheckEnding(g.out), atomicfile.CheckWritable(g.out), atomicfile.CheckWritable(g.generations))
}

func (a *app) readSeeds(path string, opts closure.Options) ([]grid.Point, error) {
	seeds, err := textio.Read(path, a.stdin, func(r *textio.Reader) (gridfile.Seeds, error) { return gridfile.ReadDistinctSeeds(r, opts) })
	for _, note := range seeds.Notes {
		a.note(note)
	}
	return seeds.Points, err
}

func showGrowth(meter *progress.Meter) func(int64) {
	return func(cells int64) { meter.Update(cells, "growing: "+humanize.Comma(cells)+" cells") }
}

func (a *app) grow(ctx context.Context, contender closure.Contender, seeds []grid.Point, g growing) error {
	meter, opts, out := progress.New(a.stderr, progress.Unknown), g.Options, g.out
	opts.Progress = showGrowth(meter)
	set, err := contender.Grow(ctx, seeds, opts)
	meter.Clear()
	if err != nil {
		return fmt.Errorf("%s: %w", contender.Name, err)
	}
	meter = progress.New(a.stderr, set.Count())
	opts.Progress = func(cells int64) { meter.Update(cells, "writing") }
	if g.generations != "" {
		err = export.Generations(ctx, g.generations, seeds, opts)
	}
	if out != "" && err == nil {
		err = export.Closure(ctx, out, seeds, set, opts, func(text string) { meter.Clear(); a.note(out + ": " + text) })
	}
	meter.Clear()
	if err == nil {
		fmt.Fprintln(a.stdout, set.Count())
	}
	return err
}
