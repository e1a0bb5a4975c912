package pixels

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/gridlab/impl/internal/guard"
)

// someCells returns a row of noise, or of short or long runs.
func someCells(t *testing.T, random *rand.Rand, width int, atStart bool) []uint64 {
	words, isSet := guard.Words(t, (width+63)/64, atStart), random.IntN(2) == 0
	meanLength := [2]int{1 << random.IntN(8), 1 << random.IntN(8)}
	for x := range width {
		length := meanLength[0]
		if isSet {
			words[x/64] |= 1 << (x % 64)
			length = meanLength[1]
		}
		isSet = isSet != (random.IntN(length) == 0)
	}
	return words
}

func TestPaintingRuns(t *testing.T) {
	eachWidth(func(random *rand.Rand, width int, atStart bool) {
		cells := [2][]uint64{someCells(t, random, width, atStart), someCells(t, random, width, atStart)}
		rows := [2][]int32{guarded[int32](t, width, atStart), guarded[int32](t, width, atStart)}
		if random.IntN(4) == 0 {
			cells[1], rows[1] = cells[0], rows[0]
		}
		inUnion := func(x int) bool { return x >= 0 && (has(cells[0], x) || has(cells[1], x)) }
		values, alike := []int32{-1}, 1<<random.IntN(7)
		want := [2][]int32{make([]int32, width), make([]int32, width)}
		for x := range width {
			if inUnion(x) && !inUnion(x-1) {
				values = append(values, values[len(values)-1])
				if random.IntN(alike) == 0 {
					values[len(values)-1] = random.Int32()
				}
			}
			for y := range rows {
				rows[y][x] = -7
				if has(cells[y], x) {
					want[y][x] = values[len(values)-1]
				}
			}
		}
		spared := guarded[int32](t, len(values)+Spare, false)
		copy(spared, values)
		PaintRuns(rows[0], rows[1], cells[0], cells[1], spared)
		if !slices.Equal(rows[0], want[0]) || !slices.Equal(rows[1], want[1]) {
			t.Fatalf("width %d with vectors %v: got %v, want %v", width, hasVectors, rows, want)
		}
	})
}
