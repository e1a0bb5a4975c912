package regions_test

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
	"example.com/gridlab/impl/regions"
)

func TestRegionsAndLabelsFollowTheDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		open := sample.Board(sample.Random(t))
		for _, c := range []flood.Connectivity{flood.Four, flood.Eight} {
			var want []regions.Region
			wantLabels := make([]int32, open.Width()*open.Height())
			for first := range open.All() {
				if wantLabels[first.Y*open.Width()+first.X] != 0 {
					continue
				}
				cells, bounds := sample.Reach(open, c == flood.Eight, first)
				want = append(want, regions.Region{Size: cells.Count(), Bounds: bounds})
				for p := range cells.All() {
					wantLabels[p.Y*open.Width()+p.X] = int32(len(want))
				}
			}
			for _, contender := range regions.Contenders() {
				if got, err := contender.Find(open, c); err != nil || !slices.Equal(got, want) {
					t.Fatalf("%s, %d-connected: %d regions, want %d; %v", contender.Name, c, len(got), len(want), err)
				}
			}
			for _, contender := range regions.LabelContenders() {
				labels := slices.Repeat([]int32{-7}, len(wantLabels))
				if count, err := contender.Label(labels, open, c); err != nil || count != len(want) || !slices.Equal(labels, wantLabels) {
					t.Fatalf("%s, %d-connected: %d regions, want %d; %v", contender.Name, c, count, len(want), err)
				}
			}
		}
	})
}

// Every other cell starts a run, which is the most that a row can have.
func TestAChessboardIsOneRegionOrMany(t *testing.T) {
	open, _ := grid.NewBoard(128, 6)
	for i := range 64 * 6 {
		open.Set(grid.Point{X: i%64*2 + i/64%2, Y: i / 64})
	}
	for c, want := range map[flood.Connectivity]int{flood.Four: 64 * 6, flood.Eight: 1} {
		all, _ := regions.Find(open, c)
		if count, _ := regions.Label(make([]int32, 128*6), open, c); count != want || len(all) != want {
			t.Errorf("%d-connected: %d and %d regions", c, len(all), count)
		}
	}
}

func TestEmptyBoardsAndBadArguments(t *testing.T) {
	one, _ := grid.NewBoard(1, 1)
	flat, _ := grid.NewBoard(0, 3)
	for i, c := range regions.LabelContenders() {
		for _, bad := range []struct {
			open *grid.Board
			c    flood.Connectivity
			want error
		}{{nil, 4, flood.ErrNilBoard}, {flat, 5, flood.ErrBadConnectivity}, {flat, 8, nil}, {&grid.Board{}, 4, nil}} {
			all, errFind := regions.Contenders()[i].Find(bad.open, bad.c)
			if count, err := c.Label(nil, bad.open, bad.c); !errors.Is(err, bad.want) || !errors.Is(errFind, bad.want) || count+len(all) > 0 {
				t.Errorf("%s: got %v and %v, want %v", c.Name, errFind, err, bad.want)
			}
		}
		if _, err := c.Label(nil, one, flood.Four); !errors.Is(err, grid.ErrSizeMismatch) {
			t.Errorf("%s: got %v", c.Name, err)
		}
	}
}

func Example() {
	open, _ := grid.FromBytes(grid.Bytes{Pix: []byte("##.#" + "...#"), Width: 4, Height: 2, Stride: 4}, '#', '#')
	all, _ := regions.Find(open, flood.Eight)
	labels := make([]int32, 4*2)
	count, _ := regions.Label(labels, open, flood.Eight)
	fmt.Println(count, all, labels)
	// Output: 2 [{2 (0,0)-(2,1)} {2 (3,0)-(4,2)}] [1 1 0 2 0 0 0 2]
}
