package flood_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/sample"
	_ "example.com/gridlab/impl/internal/seeded"
)

func board(width, height int, isOpen func(x, y int) bool) *grid.Board {
	b, _ := grid.NewBoard(width, height)
	for i := range width * height {
		if x, y := i%width, i/width; isOpen(x, y) {
			b.Set(grid.Point{X: x, Y: y})
		}
	}
	return b
}

// byDefinition shares no code with the contenders.
func byDefinition(open *grid.Board, start grid.Point, c flood.Connectivity) *grid.Board {
	region := open.Blank()
	region.Set(start)
	for todo := []grid.Point{start}; len(todo) > 0; todo = todo[1:] {
		for i := range 9 {
			p := todo[0].Add(grid.Point{X: i%3 - 1, Y: i/3 - 1})
			if (c == flood.Eight || i%2 == 1) && open.Has(p) && !region.Has(p) {
				region.Set(p)
				todo = append(todo, p)
			}
		}
	}
	return region
}

func expectRight(t rapid.TB, contender flood.Contender, open *grid.Board, start grid.Point) {
	before := slices.Clone(open.Words())
	for _, c := range []flood.Connectivity{flood.Four, flood.Eight} {
		got, err := contender.Fill(open, start, c)
		if err != nil {
			t.Fatal(err)
		}
		if want := byDefinition(open, start, c); !got.Equal(want) {
			t.Fatalf("%d×%d, %d-connected from %v: got %d cells, want %d", open.Width(), open.Height(), c, start, got.Count(), want.Count())
		}
	}
	if !slices.Equal(before, open.Words()) {
		t.Fatal("the board was changed")
	}
}

func eachContender(t *testing.T, test func(*testing.T, flood.Contender)) {
	for _, c := range flood.Contenders() {
		t.Run(c.Name, func(t *testing.T) {
			if _, err := c.Fill(board(1, 1, func(int, int) bool { return true }), grid.Point{}, flood.Four); errors.Is(err, grid.ErrDeclined) {
				t.Skip(err)
			}
			test(t, c)
		})
	}
}

func TestRandomBoards(t *testing.T) {
	eachContender(t, func(t *testing.T, c flood.Contender) {
		rapid.Check(t, func(t *rapid.T) {
			random := sample.Random(t)
			widths := []int{1, 2, 7, 8, 9, 63, 64, 65, 128, 192, 193, 255, 256, 257, 320, 449, 512}
			width, height := widths[random.IntN(len(widths))], []int{1, 2, 3, 4, 5, 9, 40, 63, 64, 65, 66, 67, 130}[random.IntN(13)]
			density := []float64{0.42, 0.5, 0.6, 0.7, 0.95, 0.999}[random.IntN(6)]
			open := board(width, height, func(int, int) bool { return random.Float64() < density })
			start := grid.Point{X: random.IntN(width), Y: random.IntN(height)}
			open.Set(start)
			expectRight(t, c, open, start)
		})
	})
}

func TestWindingAndDividedBoards(t *testing.T) {
	const n = 320
	serpentine := func(x, y int) bool { return x%2 == 0 || y == x/2%2*(n-1) }
	eachContender(t, func(t *testing.T, c flood.Contender) {
		for _, isOpen := range []func(x, y int) bool{
			serpentine,
			func(x, y int) bool { return serpentine(y, x) },
			func(x, y int) bool { return (x+y)%2 == 0 },
			func(x, y int) bool { return x == y || x+y == n },
			func(x, _ int) bool { return x != 100 }, // must not leak round a row's end
			func(_, y int) bool { return y == 0 || y == 2 },
		} {
			open := board(n, n, isOpen)
			cells := slices.Collect(open.All())
			for _, start := range []grid.Point{cells[0], cells[len(cells)/2], cells[len(cells)-1]} {
				expectRight(t, c, open, start)
			}
		}
	})
}

func TestBadArgumentsAreRefused(t *testing.T) {
	open := board(3, 3, func(x, _ int) bool { return x > 0 })
	eachContender(t, func(t *testing.T, c flood.Contender) {
		for _, bad := range []struct {
			open         *grid.Board
			start        grid.Point
			connectivity flood.Connectivity
			kind         error
			message      string
		}{
			{nil, grid.Point{}, flood.Four, flood.ErrNilBoard, "the board is nil"},
			{open, grid.Point{Y: 2}, flood.Four, flood.ErrStartBlocked, "the start (0,2) is blocked"},
			{open, grid.Point{X: 3}, flood.Four, flood.ErrStartOutside, "the start (3,0) is off the 3×3 board"},
			{open, grid.Point{X: 1}, 6, flood.ErrBadConnectivity, "connectivity is 6; it must be 4 or 8"},
		} {
			if _, err := c.Fill(bad.open, bad.start, bad.connectivity); !errors.Is(err, bad.kind) || err.Error() != bad.message {
				t.Errorf("got %v, want %q wrapping %q", err, bad.message, bad.kind)
			}
		}
	})
}

func TestByteBoardsDeclineWhatTheyCannotIndex(t *testing.T) {
	open, _ := grid.NewBoard(65, grid.MaxCells/65)
	open.Set(grid.Point{})
	for _, c := range flood.Contenders()[:2] {
		if _, err := c.Fill(open, grid.Point{}, flood.Four); !errors.Is(err, grid.ErrDeclined) {
			t.Errorf("%s: got %v", c.Name, err)
		}
	}
}

func ExampleFill() {
	open, _ := grid.NewBoard(3, 3)
	open.SetAll()
	for i := range 3 {
		open.Clear(grid.Point{X: i, Y: i})
	}
	four, _ := flood.Fill(open, grid.Point{X: 2, Y: 0}, flood.Four)
	eight, _ := flood.Fill(open, grid.Point{X: 2, Y: 0}, flood.Eight)
	fmt.Println(four.Count(), eight.Count())
	// Output: 3 6
}
