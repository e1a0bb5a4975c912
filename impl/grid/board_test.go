package grid_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridlab/impl/grid"
	_ "example.com/gridlab/impl/internal/seeded"
)

func TestBoardActsLikeAMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width, height := rapid.SampledFrom([]int{0, 1, 63, 64, 65, 128}).Draw(t, "width"), rapid.IntRange(0, 5).Draw(t, "height")
		board, err := grid.NewBoard(width, height)
		if err != nil {
			t.Fatal(err)
		}
		want := map[grid.Point]bool{}
		if rapid.Bool().Draw(t, "full") {
			board.SetAll()
			for i := range width * height {
				want[grid.Point{X: i % width, Y: i / width}] = true
			}
		}
		for range 30 {
			p := grid.Point{X: rapid.IntRange(-1, width).Draw(t, "x"), Y: rapid.IntRange(-1, height).Draw(t, "y")}
			if rapid.Bool().Draw(t, "set") {
				board.Set(p)
				if p.X >= 0 && p.X < width && p.Y >= 0 && p.Y < height {
					want[p] = true
				}
			} else {
				board.Clear(p)
				delete(want, p)
			}
			if board.Has(p) != want[p] {
				t.Fatalf("Has(%v) = %v", p, board.Has(p))
			}
		}
		cells := slices.SortedFunc(maps.Keys(want), func(a, b grid.Point) int { return (a.Y-b.Y)*width + a.X - b.X })
		if got := slices.Collect(board.All()); !slices.Equal(got, cells) || board.Count() != len(cells) {
			t.Fatalf("got %d cells %v, want %v", board.Count(), got, cells)
		}
		if board.Equal(board.Blank()) != (len(cells) == 0) {
			t.Fatal("Equal is wrong about the blank board")
		}
	})
}

func TestNewBoardRefusesBadSizes(t *testing.T) {
	for kind, sizes := range map[error][][2]int{
		grid.ErrNegativeSize: {{-1, 1}, {1, -1}},
		grid.ErrTooLarge:     {{1 << 15, 1<<15 + 1}, {math.MaxInt, math.MaxInt}, {1, grid.MaxCells}, {math.MaxInt, 0}},
	} {
		for _, size := range sizes {
			if _, err := grid.NewBoard(size[0], size[1]); !errors.Is(err, kind) {
				t.Errorf("%v: got %v, want %v", size, err, kind)
			}
		}
	}
}

func TestNilBoardIsTheEmptyBoard(t *testing.T) {
	var none *grid.Board
	none.SetAll()
	none.Set(grid.Point{})
	none.Clear(grid.Point{})
	oneCell, _ := grid.NewBoard(1, 1)
	for method, right := range map[string]bool{
		"Width":  none.Width() == 0,
		"Height": none.Height() == 0,
		"Stride": none.Stride() == 0,
		"Words":  len(none.Words()) == 0,
		"Inside": !none.Inside(grid.Point{}),
		"Has":    !none.Has(grid.Point{}),
		"Count":  none.Count() == 0,
		"All":    len(slices.Collect(none.All())) == 0,
		"Blank":  none.Blank() != nil && none.Blank().Equal(&grid.Board{}),
		"Equal":  none.Equal(nil) && new(grid.Board).Equal(nil) && !none.Equal(oneCell) && !oneCell.Equal(nil),
	} {
		if !right {
			t.Errorf("%s is wrong", method)
		}
	}
}

func ExamplePoint() {
	fmt.Println(grid.Point{X: 1, Y: 2}.Add(grid.Point{X: 2, Y: -6}))
	// Output: (3,-4)
}

func ExampleBoard() {
	board, _ := grid.NewBoard(3, 2)
	board.Set(grid.Point{X: 2, Y: 1})
	fmt.Println(board.Count(), slices.Collect(board.All()))
	// Output: 1 [(2,1)]
}
