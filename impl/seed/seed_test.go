package seed_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/seed"
)

type grower func(context.Context, []grid.Point, closure.Options) (*closure.Set, error)

// cells checks that seeds are n distinct points near the origin, and closes them.
func cells(t *testing.T, grow grower, seeds []grid.Point, n int) int64 {
	t.Helper()
	distinct := map[grid.Point]bool{}
	for _, p := range seeds {
		if max(p.X, -p.X, p.Y, -p.Y) <= n+32 {
			distinct[p] = true
		}
	}
	set, err := grow(t.Context(), seeds, closure.Options{})
	if err != nil || len(seeds) != n || len(distinct) != n {
		t.Fatalf("n=%d: %d seeds, %d of them distinct and near; %v", n, len(seeds), len(distinct), err)
	}
	return set.Count()
}

func constructed(t *testing.T, grow grower, construct func(int) ([]grid.Point, error), n int) int64 {
	t.Helper()
	seeds, err := construct(n)
	if err != nil {
		t.Fatal(err)
	}
	return cells(t, grow, seeds, n)
}

func TestBestIsValidAndUnbeatenForEveryN(t *testing.T) {
	annealed := map[int]int64{6: 9, 8: 16, 10: 20, 12: 28, 16: 45, 20: 68, 24: 97}
	for n := 1; n <= 1000; n++ {
		// Dense takes none of the shortcuts that the search relied on.
		best := constructed(t, closure.Dense, seed.Best, n)
		if best < max(seed.Required(n), annealed[n]) {
			t.Errorf("n=%d: only %d cells", n, best)
		}
		if lead := 6*best - int64(n*n); n >= 60 && (lead < 6 || lead > 30) {
			t.Errorf("n=%d: %d cells is not between 1 and 5 above n²/6", n, best)
		}
		for _, c := range seed.Constructions() {
			got := constructed(t, closure.Grow, c.Seeds, n)
			if got > best || got < seed.Required(n) && (c.Name != "offset_cross" || n < 12 || n > 29) {
				t.Errorf("n=%d: %s has %d cells, and the record %d", n, c.Name, got, best)
			}
		}
	}
}

func TestBestKeepsItsLeadFarBeyondTheJudgesLimit(t *testing.T) {
	lead := func(n int) int64 { return 6*constructed(t, closure.Grow, seed.Best, n) - int64(n*n) }
	for n := 60; n < 72; n++ {
		if small, large := lead(n), lead(n+12*300); small != large {
			t.Errorf("six times the lead over n²/6 is %d at n=%d, and %d far beyond", small, n, large)
		}
	}
}

func TestRecordsHaveTheCellsTheyClaim(t *testing.T) {
	text, err := os.ReadFile("records.txt")
	if err != nil {
		t.Fatal(err)
	}
	records := 0
	for line := range strings.Lines(string(text)) {
		var n, again int
		var claimed int64
		if _, err := fmt.Sscanf(line, "%d; %d; gridlab search %d --seed", &n, &claimed, &again); err == nil && n == again {
			records++
			if got := constructed(t, closure.HashMap, seed.Best, n); got != claimed {
				t.Errorf("n=%d: %d cells, not %d", n, got, claimed)
			}
		}
	}
	if records != 59+12 {
		t.Errorf("there are %d records", records)
	}
}

func TestSearchIsRepeatableOnAnyNumberOfThreads(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, n := range []int{1, 2, 12, 100} {
		var found [2]seed.Found
		for i, threads := range []int{1, 3} {
			runtime.GOMAXPROCS(threads)
			var err error
			if found[i], err = seed.Search(t.Context(), n, seed.SearchOptions{Seed: 3, Steps: 2}); err != nil {
				t.Fatal(err)
			}
		}
		if !reflect.DeepEqual(found[0], found[1]) || found[0].Steps != 2 || cells(t, closure.Dense, found[0].Seeds, n) != found[0].Cells {
			t.Errorf("n=%d: %v and %v", n, found[0], found[1])
		}
		if beaten := map[int]int64{12: 22, 100: 1660}[n]; found[0].Cells <= beaten {
			t.Errorf("n=%d: %d cells is no better than the constructions", n, found[0].Cells)
		}
	}
}

func TestStoppedSearchReturnsItsBest(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	found, err := seed.Search(ctx, 1000, seed.SearchOptions{Improved: func(seed.Found) { cancel() }})
	if err != nil || cells(t, closure.Grow, found.Seeds, 1000) != 166_660 {
		t.Errorf("%d cells, %v", found.Cells, err)
	}
}

func TestSizesOutOfRangeAreRefused(t *testing.T) {
	for _, n := range []int{-1, 0, seed.MaxN + 1} {
		for _, c := range seed.Constructions() {
			if _, err := c.Seeds(n); !errors.Is(err, seed.ErrCountOutOfRange) {
				t.Errorf("%s at n=%d: got %v", c.Name, n, err)
			}
		}
		if _, err := seed.Search(t.Context(), n, seed.SearchOptions{Steps: 1}); !errors.Is(err, seed.ErrCountOutOfRange) {
			t.Errorf("Search at n=%d: got %v", n, err)
		}
	}
}

func TestNegativeStepsAreRefused(t *testing.T) {
	if _, err := seed.Search(t.Context(), 1, seed.SearchOptions{Steps: -1}); !errors.Is(err, seed.ErrNegativeSteps) {
		t.Errorf("got %v", err)
	}
}

func TestSearchTakesANilContext(t *testing.T) {
	var none context.Context
	if found, err := seed.Search(none, 2, seed.SearchOptions{Steps: 1}); err != nil || found.Steps != 1 {
		t.Errorf("got %v, %v", found, err)
	}
}

func ExampleBest() {
	seeds, _ := seed.Best(1000)
	set, _ := closure.Grow(context.Background(), seeds, closure.Options{})
	fmt.Println(len(seeds), set.Count() >= 166_669, seed.Required(1000))
	// Output: 1000 true 100000
}

// A record may be beaten, but never lost.
func TestNoRecordFalls(t *testing.T) {
	floors := map[int][]int64{
		1: {
			1, 2, 3, 5, 6, 9, 11, 16, 17, 20, 24, 28, 31, 36, 41, 45, 51, 57, 63, 69, 77, 84, 91, 100, 106, 115, 124, 133, 142, 152,
			162, 173, 185, 196, 206, 218, 230, 243, 255, 269, 282, 297, 311, 325, 339, 356, 370, 386, 402, 419, 435, 453, 470, 488, 506, 525, 543, 564, 583,
		},
		989: {163022, 163353, 163682, 164013, 164345, 164676, 165007, 165338, 165670, 166002, 166336, 166669},
	}
	for first, cells := range floors {
		for i, floor := range cells {
			if got := constructed(t, closure.Dense, seed.Best, first+i); got < floor {
				t.Errorf("n=%d: %d cells, where %d were reached before", first+i, got, floor)
			}
		}
	}
}
