package closure_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/sample"
	_ "example.com/gridlab/impl/internal/seeded"
	"example.com/gridlab/impl/seed"
)

func points(coordinates ...int) (list []grid.Point) {
	for pair := range slices.Chunk(coordinates, 2) {
		list = append(list, grid.Point{X: pair[0], Y: pair[1]})
	}
	return list
}

func cross(n int) []grid.Point {
	seeds, _ := seed.Cross(n)
	return seeds
}

func eachContender(t *testing.T, test func(*testing.T, closure.Contender)) {
	for _, c := range closure.Contenders() {
		t.Run(c.Name, func(t *testing.T) {
			if _, err := c.Grow(t.Context(), cross(1), closure.Options{}); errors.Is(err, grid.ErrDeclined) {
				t.Skip(err)
			}
			test(t, c)
		})
	}
}

// expectSameSets compares the contenders with the first, and returns its closure.
// Only dense may decline the knight rule, and grow_auto may decline nothing.
func expectSameSets(t rapid.TB, contenders []closure.Contender, seeds []grid.Point, rule closure.Rule) (want *closure.Set) {
	var wantRuns []closure.Run
	for _, c := range contenders {
		got, err := c.Grow(context.Background(), seeds, closure.Options{Rule: rule, MemoryLimit: 64 << 20})
		if errors.Is(err, grid.ErrDeclined) && c.Name != "grow_auto" {
			if _, cpu := c.Grow(context.Background(), cross(1), closure.Options{Rule: rule}); cpu != nil || c.Name == "dense" {
				continue
			}
		}
		if err != nil {
			t.Fatalf("%s: %v", c.Name, err)
		}
		runs := slices.Collect(got.Runs())
		if want == nil {
			want, wantRuns = got, runs
		}
		if got.Count() != want.Count() || !slices.Equal(runs, wantRuns) {
			t.Fatalf("%s: %d cells in %d runs, want %d in %d", c.Name, got.Count(), len(runs), want.Count(), len(wantRuns))
		}
		for _, run := range runs {
			has := func(x int) bool { return got.Contains(grid.Point{X: x, Y: run.Y}) }
			if has(run.Left-1) || !has(run.Left) || !has((run.Left+run.Right)/2) || !has(run.Right) || has(run.Right+1) {
				t.Fatalf("%s: Contains disagrees with the run %v", c.Name, run)
			}
		}
	}
	return want
}

func TestSamples(t *testing.T) {
	for cells, seeds := range map[int64][]grid.Point{
		0: nil,
		1: points(7, -7, 7, -7, 7, -7, 7, -7, 7, -7),
		5: points(1, 1, 3, 1, 1, 5, 4, 4),
		9: points(2, 1, 1, 2, 4, 1, 5, 2, 2, 6, 5, 7, 6, 6),
	} {
		got := expectSameSets(t, closure.Contenders(), seeds, closure.Rule{})
		if all := slices.Collect(got.All()); got.Count() != cells || int64(len(all)) != cells {
			t.Errorf("%v: got %v, want %d cells", seeds, all, cells)
		}
	}
}

func TestPublishedTable(t *testing.T) {
	sizes := []int{10, 20, 50, 100, 500, 1000}
	for i, row := range [][]int64{
		{14, 44, 274, 1123, 27724, 111223},
		{17, 57, 312, 1187, 28137, 111887},
		{10, 54, 384, 1598, 41334, 165998},
		{11, 31, 412, 1660, 41660, 166660},
	} {
		for k, n := range sizes {
			seeds, _ := seed.Constructions()[i].Seeds(n)
			if got := expectSameSets(t, closure.Contenders(), seeds, closure.Knight()).Count(); got != row[k] {
				t.Errorf("%s at n=%d: got %d, want %d", seed.Constructions()[i].Name, n, got, row[k])
			}
		}
	}
}

// randomSeeds returns a few patches of noise and constructions, near or far apart.
func randomSeeds(random *rand.Rand, scale int) (seeds []grid.Point) {
	spread := []int{1, 40 * scale, 150 * scale, 2e9}[random.IntN(4)]
	for range 1 + random.IntN(4) {
		x, y := random.IntN(spread)-spread/2, random.IntN(spread)-spread/2
		patch, _ := seed.Constructions()[random.IntN(4)].Seeds(1 + random.IntN(150*scale))
		if random.IntN(2) == 0 {
			sides := []int{1, 5, 20, 56, 59, 60, 61, 63, 64, 65}
			width, height := scale*sides[random.IntN(len(sides))], scale*sides[random.IntN(len(sides))]
			patch = make([]grid.Point, 1+width*height*(4+random.IntN(20))/100)
			for i := range patch {
				patch[i] = grid.Point{X: random.IntN(width), Y: random.IntN(height)}
			}
		}
		turn := random.IntN(2) == 0
		for _, p := range patch {
			if turn {
				p.X, p.Y = p.Y, -p.X
			}
			if random.IntN(100*scale) > 0 {
				seeds = append(seeds, p.Add(grid.Point{X: x, Y: y}))
			}
		}
	}
	return seeds
}

func TestAgreementOnTheKnightRule(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		expectSameSets(t, closure.Contenders(), randomSeeds(sample.Random(t), 1), closure.Knight())
	})
}

// These closures are large enough for octagons to grow, stall and merge.
func TestAgreementOnLargeClosures(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		expectSameSets(t, closure.Contenders()[1:], randomSeeds(sample.Random(t), 4), closure.Knight())
	})
}

func TestAgreementOnOtherRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := sample.Random(t)
		rule := closure.Rule{P: random.IntN(7) - 3, Q: 1 + random.IntN(3)}
		rule.Threshold = len(rule.Moves())/2 + []int{0, 0, 0, 1, 2, 4, 5, 256}[random.IntN(8)]
		seeds := randomSeeds(random, 1)
		set := expectSameSets(t, closure.Contenders(), seeds, rule)
		for p := range set.All() {
			for _, move := range rule.Moves() {
				if cell := p.Add(move); !set.Contains(cell) && attackers(set, cell, rule) >= rule.Threshold {
					t.Fatalf("%v: %v should be filled", rule, cell)
				}
			}
		}
	})
}

func attackers(set *closure.Set, cell grid.Point, rule closure.Rule) (count int) {
	for _, move := range rule.Moves() {
		if set.Contains(cell.Add(move)) {
			count++
		}
	}
	return count
}

// The record sets grow only a line or two at a time, so octagons can skip no work.
func TestAgreementOnRecords(t *testing.T) {
	for n := 500; n < 512; n++ {
		seeds, _ := seed.Best(n)
		expectSameSets(t, closure.Contenders()[1:], seeds, closure.Knight())
	}
}

func TestRowsOfMoreThan64Words(t *testing.T) {
	var seeds []grid.Point
	comb, _ := seed.Comb(90)
	for x := 0; x < 9000; x += 67 {
		for _, p := range comb {
			seeds = append(seeds, p.Add(grid.Point{X: x, Y: x % 2 * 40}))
		}
	}
	expectSameSets(t, closure.Contenders(), seeds, closure.Knight())
}

func TestPermutationMatricesFillAsSchroderNumbers(t *testing.T) {
	rook := closure.Rule{P: 0, Q: 1, Threshold: 2}
	var count func(seeds []grid.Point, k int) int
	count = func(seeds []grid.Point, k int) (filling int) {
		if len(seeds) == k && expectSameSets(t, closure.Contenders(), seeds, rook).Count() == int64(k*k) {
			return 1
		}
		for x := range k {
			if !slices.ContainsFunc(seeds, func(p grid.Point) bool { return p.X == x }) {
				filling += count(append(seeds, grid.Point{X: x, Y: len(seeds)}), k)
			}
		}
		return filling
	}
	for i, want := range []int{1, 2, 6, 22, 90, 394} {
		if got := count(nil, i+1); got != want {
			t.Errorf("k=%d: got %d, want %d", i+1, got, want)
		}
	}
}

func TestSameSetOnAnyNumberOfThreads(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	seeds := make([]grid.Point, 200_000)
	for i := range seeds {
		seeds[i] = grid.Point{X: random.IntN(1400), Y: random.IntN(1400)}
	}
	contenders := []closure.Contender{{Name: "dense", Grow: closure.Dense}, {Name: "parallel", Grow: closure.Parallel}, {Name: "grow_auto", Grow: closure.Grow}}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, threads := range []int{1, 2, 3, 8} {
		runtime.GOMAXPROCS(threads)
		expectSameSets(t, contenders, seeds, closure.Knight())
	}
}

func TestContainsFarAway(t *testing.T) {
	eachContender(t, func(t *testing.T, c closure.Contender) {
		set, _ := c.Grow(t.Context(), cross(300), closure.Options{})
		for _, far := range []int{math.MinInt, math.MaxInt, math.MaxInt>>31 + 1, 60 * (math.MaxInt>>31 + 1)} {
			if far > 1000 || far < 0 {
				for _, p := range points(far, 0, 0, far, far, far, far, -1) {
					if set.Contains(p) {
						t.Errorf("it contains %v", p)
					}
				}
			}
		}
	})
}

// The last seeds of an arm are left out or moved, so that droplets stop with loose lines.
func TestAgreementOnDamagedRecords(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := sample.Random(t)
		seeds, _ := seed.Best(150 + random.IntN(250))
		for range random.IntN(4) {
			damaged := &seeds[len(seeds)/2+random.IntN(len(seeds)/2)]
			*damaged = damaged.Add(grid.Point{X: random.IntN(5) - 2, Y: random.IntN(5) - 2})
		}
		expectSameSets(t, named("hashmap", "octagon", "grow_auto"), oriented(seeds, random.IntN(8)), closure.Knight())
	})
}

func named(names ...string) []closure.Contender {
	return slices.DeleteFunc(closure.Contenders(), func(c closure.Contender) bool { return !slices.Contains(names, c.Name) })
}

// oriented applies one of a square's eight symmetries, in place.
func oriented(seeds []grid.Point, symmetry int) []grid.Point {
	for i, p := range seeds {
		seeds[i] = grid.Point{X: p.X * (1 - symmetry&1*2), Y: p.Y * (1 - symmetry&2)}
		if symmetry&4 != 0 {
			seeds[i].X, seeds[i].Y = seeds[i].Y, seeds[i].X
		}
	}
	return seeds
}

func TestAgreementOnBands(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := sample.Random(t)
		length, thick, percent := 20+random.IntN(300), 1+random.IntN(12), 30+random.IntN(71)
		var seeds []grid.Point
		for i := range length * thick {
			if i == 0 || random.IntN(100) < percent {
				seeds = append(seeds, grid.Point{X: i%length - 99, Y: i / length})
			}
		}
		expectSameSets(t, named("hashmap", "grow_auto"), oriented(seeds, random.IntN(8)), closure.Knight())
	})
}

// The seeds are on a few of the leaper's lattices, near each other or far apart.
func TestAgreementOnLongLeapers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := sample.Random(t)
		base := [][2]int{{1, 2}, {1, 2}, {1, 2}, {0, 1}, {2, 3}}[random.IntN(5)]
		scale, turned := []int{1, 2, 3, 7, 64, 65, 200}[random.IntN(7)], random.IntN(2) == 0
		stretched := func(p grid.Point) grid.Point {
			if turned {
				p = grid.Point{X: p.X - p.Y, Y: p.X + p.Y}
			}
			return grid.Point{X: scale * p.X, Y: scale * p.Y}
		}
		var seeds []grid.Point
		for range 1 + random.IntN(3) {
			spread := []int{5, 500, 1e8, 2e9}[random.IntN(4)]
			shift := grid.Point{X: random.IntN(spread) - spread/2, Y: random.IntN(spread) - spread/2}
			patch, _ := seed.Constructions()[random.IntN(5)].Seeds(100 + random.IntN(200))
			for _, p := range patch {
				seeds = append(seeds, stretched(p).Add(shift))
			}
		}
		leap := stretched(grid.Point{X: base[0], Y: base[1]})
		rule := closure.Rule{P: leap.X, Q: leap.Y}
		rule.Threshold = len(rule.Moves()) / 2
		expectSameSets(t, named("hashmap", "grow_auto"), seeds, rule)
	})
}
