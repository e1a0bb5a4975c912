package main

import (
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"example.com/gridlab/bench/internal/gridfile"
	"example.com/gridlab/bench/internal/sys/atomicfile"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/seed"
)

// writeShapes writes the seed files on which scripts/record sets grow_auto beside C++. A
// name's part before the first underscore is its group.
func writeShapes(dir string) error {
	err := os.MkdirAll(dir, 0o777)
	write := func(name string, seeds []grid.Point) {
		err = cmp.Or(err, atomicfile.Write(filepath.Join(dir, name+".txt"), func(w io.Writer) error {
			return gridfile.WritePoints(w, slices.Values(seeds), ' ')
		}))
	}
	built := func(construct func(int) ([]grid.Point, error), n int) []grid.Point {
		seeds, failure := construct(n)
		err = cmp.Or(err, failure)
		return seeds
	}
	for symmetry := range 8 {
		group := []string{"flat", "upright"}[symmetry/4]
		write(fmt.Sprint(group, "_comb", symmetry), oriented(built(seed.Comb, 1000), symmetry))
		write(fmt.Sprint(group, "_checker", symmetry), oriented(built(seed.Checker, 1000), symmetry))
	}
	write("crosses_plain", built(seed.Cross, 1000))
	write("crosses_offset", built(seed.OffsetCross, 1000))
	for n := 989; n <= 1000; n++ {
		write(fmt.Sprint("records_", n), built(seed.Best, n))
	}
	// Most draws of the last square hardly grow. The seed 8 is the first that takes over.
	for _, square := range []struct{ side, percent, seed int }{{100, 11, 1}, {1000, 9, 1}, {300, 11, 8}} {
		random := rand.New(rand.NewPCG(uint64(square.seed), uint64(square.side)))
		write(fmt.Sprintf("random%d_at%d", square.side, square.percent), noise(random, square.side, square.side, 0, float64(square.percent)/100))
	}
	return err
}
