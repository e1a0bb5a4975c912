package export

import (
	"context"
	"fmt"
	"io"

	"example.com/gridlab/bench/internal/sys/atomicfile"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
)

// Generations writes how many cells each generation of a closure adds, as CSV.
func Generations(ctx context.Context, path string, seeds []grid.Point, opts closure.Options) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		fmt.Fprintln(w, "generation,added,total")
		total := int64(0)
		return closure.Generations(ctx, seeds, opts, func(generation int, cells []grid.Point) {
			total += int64(len(cells))
			fmt.Fprintf(w, "%d,%d,%d\n", generation, len(cells), total)
		})
	})
}
