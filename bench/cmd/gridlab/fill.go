package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"example.com/gridlab/bench/internal/gridfile/picture"
	"example.com/gridlab/bench/internal/judge/solve"
	"example.com/gridlab/bench/internal/sys/atomicfile"
	"example.com/gridlab/bench/internal/sys/textio"
	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
)

func (a *app) fillCommand() *cobra.Command {
	var impl, out string
	cmd := &cobra.Command{Use: "fill MAP|IMAGE X Y", Short: "Count the cells of a Moving AI map or a PNG image that can be reached from one", Args: takes(3, 3)}
	cmd.Flags().StringVar(&impl, "impl", "", "the contender to use (default fill_auto)")
	connectivity := connectivityFlag(cmd)
	threshold := thresholdFlag(cmd)
	cmd.Flags().StringVar(&out, "out", "", "draw the region in this `FILE`.png")
	// A negative coordinate looks like a flag.
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		if _, flag, _ := strings.Cut(err.Error(), "unknown shorthand flag: '"); strings.IndexAny(flag, "0123456789") == 0 {
			return fmt.Errorf("the start is off the map: X and Y count from 0, and %s is negative", flag[strings.LastIndex(flag, " ")+1:])
		}
		return err
	})
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		contender, errImpl := solve.Pick(flood.Contenders(), func(c flood.Contender) string { return c.Name }, impl, "fill_auto")
		x, errX := integer("X", args[1], -grid.MaxCells, grid.MaxCells)
		y, errY := integer("Y", args[2], -grid.MaxCells, grid.MaxCells)
		if err := cmp.Or(errImpl, errX, errY, checkSpares(args[0], out), checkEnding(out, ".png")); err != nil {
			return err
		}
		open, err := textio.ReadRaw(args[0], a.stdin, threshold.ReadBoard)
		if err != nil {
			return err
		}
		start := grid.Point{X: x, Y: y}
		region, err := contender.Fill(open, start, flood.Connectivity(*connectivity))
		if err != nil {
			return fmt.Errorf("%s: %w", textio.NameOf(args[0]), err)
		}
		if out != "" {
			if err := atomicfile.Write(out, func(w io.Writer) error { return picture.WriteFill(w, open, region, start) }); err != nil {
				return err
			}
		}
		fmt.Fprintln(a.stdout, region.Count())
		return nil
	}
	return cmd
}
