package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/gridlab/bench/internal/gridfile/export"
	"example.com/gridlab/bench/internal/sys/atomicfile"
	"example.com/gridlab/bench/internal/sys/textio"
	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/regions"
)

func (a *app) regionsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "regions MAP|IMAGE", Short: "Count the regions of a Moving AI map or a PNG image", Args: takes(1, 1)}
	connectivity := connectivityFlag(cmd)
	threshold := thresholdFlag(cmd)
	out := cmd.Flags().String("out", "", "write each region's size and box to this `FILE`.csv, or colour the regions in FILE.png")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		c := flood.Connectivity(*connectivity)
		if err := cmp.Or(c.Validate(), checkEnding(*out, ".csv", ".png"), atomicfile.CheckWritable(*out), checkSpares(args[0], *out)); err != nil {
			return err
		}
		open, err := textio.ReadRaw(args[0], a.stdin, threshold.ReadBoard)
		if err != nil {
			return err
		}
		all, err := regions.Find(open, c)
		if err == nil && *out != "" {
			err = export.Regions(*out, open, c, all)
		}
		if err == nil {
			fmt.Fprintln(a.stdout, len(all))
		}
		return err
	}
	return cmd
}
