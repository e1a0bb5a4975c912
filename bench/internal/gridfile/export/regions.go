package export

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"example.com/gridlab/bench/internal/gridfile/picture"
	"example.com/gridlab/bench/internal/sys/atomicfile"
	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/regions"
)

// Regions writes all, the regions of open under c, as a table or as a picture.
func Regions(path string, open *grid.Board, c flood.Connectivity, all []regions.Region) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		if strings.EqualFold(filepath.Ext(path), ".png") {
			return picture.WriteRegions(w, open, c)
		}
		fmt.Fprintln(w, "label,cells,left,top,right,bottom")
		for i, r := range all {
			fmt.Fprintf(w, "%d,%d,%d,%d,%d,%d\n", i+1, r.Size, r.Bounds.Min.X, r.Bounds.Min.Y, r.Bounds.Max.X-1, r.Bounds.Max.Y-1)
		}
		return nil
	})
}
