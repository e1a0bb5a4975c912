package tile

import (
	"math/rand/v2"
	"testing"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/guard"
)

func TestKernelsAgreeWithinBounds(t *testing.T) {
	counting := ForRule(movesOf(5), 4)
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

func TestEveryRuleAgreesWithCounting(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, squared := range []int{1, 2, 4, 5, 8} {
		moves := movesOf(squared)
		for trial := range 20 * (len(moves) + 2) {
			var got Window
			for range 1 + random.IntN(1<<random.IntN(14)) {
				Rows(&got)[random.IntN(Side)] |= 1 << random.IntN(Side)
			}
			want, threshold := got, 1+trial/20
			for before := (Window{}); before != want && threshold <= len(moves); {
				before = want
				for y := range Side {
					Rows(&want)[y] |= Attacked(&before, y, moves, threshold)
				}
			}
			FastestFor(moves, threshold).Close(&got, ^uint64(0))
			if got != want {
				t.Fatalf("moves %v with threshold %d: the closure differs", moves, threshold)
			}
		}
	}
}

// movesOf returns the moves whose length has the given square.
func movesOf(squared int) (moves []grid.Point) {
	for i := range 25 {
		if x, y := i%5-2, i/5-2; x*x+y*y == squared {
			moves = append(moves, grid.Point{X: x, Y: y})
		}
	}
	return moves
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

// The other kernels are held to the portable one, so that is held to the definition.
func TestPortableTakesInAndOwesEachSharedCell(t *testing.T) {
	for name, empty := range map[string]*Window{"no window": Empty, "a clear window": new(Window)} {
		for i := range Side * (Side - Stride) {
			x, y := i/Side, i%Side
			var left, right Window
			Rows(&left)[y], Rows(&right)[y] = 1<<(Stride+x), 1<<x
			for _, c := range []struct{ want, west, east *Window }{{&right, &left, empty}, {&left, empty, &right}} {
				var got Window
				if rows := Portable.Absorb(&got, c.west, c.east); rows != 1<<y || got != *c.want {
					t.Fatalf("cell (%d,%d) beside %s: took in rows %#x, and row %d is %#x", x, y, name, rows, y, Rows(&got)[y])
				}
				if toWest, toEast := Portable.Owes(&got, empty, empty); toWest != (c.west == &left) || toEast == toWest {
					t.Fatalf("cell (%d,%d) beside %s: owes west %t and east %t", x, y, name, toWest, toEast)
				}
				if toWest, toEast := Portable.Owes(&got, c.west, c.east); toWest || toEast {
					t.Fatalf("cell (%d,%d) beside %s: owes it back, west %t and east %t", x, y, name, toWest, toEast)
				}
			}
		}
	}
}

func TestPortableNeitherTakesInNorOwesOtherCells(t *testing.T) {
	var middle Window
	for y := range Side {
		Rows(&middle)[y] = 1<<Stride - 1<<(Side-Stride)
	}
	for _, empty := range []*Window{Empty, new(Window)} {
		if toWest, toEast := Portable.Owes(&middle, empty, empty); toWest || toEast {
			t.Errorf("owes west %t and east %t", toWest, toEast)
		}
	}
	var got Window
	if rows := Portable.Absorb(&got, &middle, &middle); rows != 0 || got != (Window{}) {
		t.Errorf("took in rows %#x", rows)
	}
}
