package tile

import (
	"math/rand/v2"
	"testing"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/guard"
)

func TestKernelsAgreeWithinBounds(t *testing.T) {
	var moves []grid.Point
	for i := range 25 {
		if x, y := i%5-2, i/5-2; x*x+y*y == 5 {
			moves = append(moves, grid.Point{X: x, Y: y})
		}
	}
	counting := ForRule(moves, 4)
	for name, kernel := range map[string]*Kernel{"portable": Portable, "avx2": AVX2, "avx512": AVX512} {
		t.Run(name, func(t *testing.T) {
			if kernel == nil {
				t.Skip("not in this CPU or build")
			}
			random := rand.New(rand.NewPCG(1, 2))
			for trial := range 300 {
				compare(t, kernel, counting, random, trial)
			}
		})
	}
}

func compare(t *testing.T, kernel, counting *Kernel, random *rand.Rand, trial int) {
	window := func() *Window {
		w := (*Window)(guard.Words(t, len(Window{}), trial%2 == 0))
		for range 3 * trial {
			Rows(w)[random.IntN(Side)] |= 1 << random.IntN(Side)
		}
		return w
	}
	got, west, east := window(), window(), window()
	want := *got
	if kernel.Absorb(got, west, east) != absorb(&want, west, east) || *got != want {
		t.Fatalf("trial %d: Absorb differs", trial)
	}
	kernel.Close(got, ^uint64(0))
	for range 20 {
		y, cell := random.IntN(Side), uint64(1)<<random.IntN(Side)
		Rows(got)[y] |= cell
		Rows(&want)[y] |= cell
		kernel.Close(got, 1<<y)
	}
	counting.Close(&want, ^uint64(0))
	if *got != want {
		t.Fatalf("trial %d: the closure differs", trial)
	}
	if trial%3 == 0 {
		absorb(west, &Window{}, got)
	}
	gotWest, gotEast := kernel.Owes(got, west, east)
	if wantWest, wantEast := owes(got, west, east); gotWest != wantWest || gotEast != wantEast || trial%3 == 0 && gotWest {
		t.Fatalf("trial %d: Owes differs", trial)
	}
}
