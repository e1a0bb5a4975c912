package flood_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/sample"
)

func someOpenCells(random *rand.Rand, open *grid.Board, most int) (starts []grid.Point) {
	for range most {
		if p := (grid.Point{X: random.IntN(open.Width()), Y: random.IntN(open.Height())}); open.Has(p) {
			starts = append(starts, p)
		}
	}
	return starts
}

func TestOneFillerServesAnyBoardsAndStarts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random, filler := sample.Random(t), new(flood.Filler)
		for width, height := range sample.Sizes(random, 5) {
			open := sample.SizedBoard(random, width, height)
			if random.IntN(2) == 0 {
				open = corridors(random, width, height)
			}
			for range 3 {
				c, starts := flood.Connectivity(4+4*random.IntN(2)), someOpenCells(random, open, 1+random.IntN(5))
				want, bounds := sample.Reach(open, c == flood.Eight, starts...)
				got, err := filler.Fill(open, c, starts...)
				if err != nil || !slices.Equal(got.Cells.Words(), want.Words()) || got.Size != want.Count() || got.Bounds != bounds {
					t.Fatalf("from %v: %d cells in %v, want %d in %v; %v", starts, got.Size, got.Bounds, want.Count(), bounds, err)
				}
			}
		}
	})
}

func TestBitsPastTheWidthAreIgnored(t *testing.T) {
	eachContender(t, func(t *testing.T, c flood.Contender) {
		rapid.Check(t, func(t *rapid.T) {
			random := sample.Random(t)
			open := sample.Board(random)
			for _, start := range someOpenCells(random, open, 1) {
				expectRight(t, c, open, start)
			}
		})
	})
}

// corridors are one cell wide. They use up the budget of the sweeps, and often that of the tiles.
func corridors(random *rand.Rand, width, height int) *grid.Board {
	hall, wall, pitch, gaps := width/2+random.IntN(width), random.IntN(2*width)|1, 2+random.IntN(3), random.IntN(30)
	return board(width, height, func(x, y int) bool {
		return x != wall && (x%pitch == 0 || y == x/pitch%2*(height-1) || random.IntN(1000) < gaps || x > hall && y > 9)
	})
}

func TestWindingCorridors(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := sample.Random(t)
		open := corridors(random, 200+random.IntN(320), 30+random.IntN(60))
		expectRight(t, flood.Contender{Fill: flood.Fill}, open, grid.Point{})
		starts := append(someOpenCells(random, open, 4), grid.Point{})
		want, _ := sample.Reach(open, true, starts...)
		if got, err := new(flood.Filler).Fill(open, flood.Eight, starts...); err != nil || !got.Cells.Equal(want) {
			t.Fatalf("from %v: %d cells, want %d; %v", starts, got.Size, want.Count(), err)
		}
	})
}

func TestAWarmFillerAllocatesNothing(t *testing.T) {
	var filler flood.Filler
	for name, isOpen := range map[string]func(x, y int) bool{
		"speck":   func(x, y int) bool { return x != 10 && y != 10 },
		"open":    func(int, int) bool { return true },
		"winding": func(x, y int) bool { return x%2 == 0 || y == x/2%2*300 },
	} {
		open, size := board(500, 301, isOpen), 0
		fill := func() {
			region, _ := filler.Fill(open, flood.Eight, grid.Point{})
			size = region.Size
		}
		fill()
		if allocs := testing.AllocsPerRun(3, fill); allocs > 0 || size < 100 {
			t.Errorf("%s: %v allocations for %d cells", name, allocs, size)
		}
	}
}

func TestAFillerCanFillItsOwnLastRegion(t *testing.T) {
	var filler flood.Filler
	first, _ := filler.Fill(board(100, 3, func(x, y int) bool { return y == 0 && x < 70 || y == 1 && x == 70 }), flood.Eight, grid.Point{})
	if second, err := filler.Fill(first.Cells, flood.Four, grid.Point{}); err != nil || first.Size != 71 || second.Size != 70 || second.Cells.Count() != 70 {
		t.Errorf("%d cells and then %d; %v", first.Size, second.Size, err)
	}
}

func TestHolesAreWhatTheEdgeDoesNotReach(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shapes := sample.Board(sample.Random(t))
		framed := board(shapes.Width()+2, shapes.Height()+2, func(x, y int) bool { return !shapes.Has(grid.Point{X: x - 1, Y: y - 1}) })
		outside, _ := sample.Reach(framed, false, grid.Point{})
		want := board(shapes.Width(), shapes.Height(), func(x, y int) bool { return !outside.Has(grid.Point{X: x + 1, Y: y + 1}) })
		if got, err := flood.FillHoles(shapes, flood.Four); err != nil || !got.Equal(want) {
			t.Fatalf("%d cells, want %d; %v", got.Count(), want.Count(), err)
		}
	})
}

func ExampleFiller() {
	open, _ := grid.FromBytes(grid.Bytes{Pix: []byte("..#.#..."), Width: 8, Height: 1, Stride: 8}, '.', '.')
	var filler flood.Filler
	region, _ := filler.Fill(open, flood.Four, grid.Point{X: 3}, grid.Point{X: 7})
	fmt.Println(region.Size, region.Bounds)
	// Output: 4 (3,0)-(8,1)
}

func ExampleFillHoles() {
	ring, _ := grid.FromBytes(grid.Bytes{Pix: []byte("###.#.#.###."), Width: 4, Height: 3, Stride: 4}, '#', '#')
	solid, _ := flood.FillHoles(ring, flood.Four)
	fmt.Println(ring.Count(), solid.Count())
	// Output: 8 9
}
