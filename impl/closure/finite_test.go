package closure_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/sample"
	"example.com/gridlab/impl/seed"
)

// simulate applies the rule to every cell at once, again and again, and returns each one's generation.
func simulate(seeds []grid.Point, rule closure.Rule, b closure.Board) map[grid.Point]int {
	born := map[grid.Point]int{}
	for generation, last := 0, seeds; len(last) > 0; generation++ {
		for _, p := range last {
			born[p] = generation
		}
		neighbours := func(p grid.Point) (cells []grid.Point) {
			for _, move := range rule.Moves() {
				q := p.Add(move)
				if b.Wrap {
					q = grid.Point{X: (q.X + 9*b.Width) % b.Width, Y: (q.Y + 9*b.Height) % b.Height}
				}
				if b.Width == 0 || image.Point(q).In(image.Rect(0, 0, b.Width, b.Height)) {
					cells = append(cells, q)
				}
			}
			return cells
		}
		isEmpty := func(p grid.Point) bool { _, filled := born[p]; return !filled }
		next := map[grid.Point]bool{}
		for _, p := range last {
			for _, q := range neighbours(p) {
				if isEmpty(q) && len(slices.DeleteFunc(neighbours(q), isEmpty)) >= rule.Threshold {
					next[q] = true
				}
			}
		}
		last = slices.Collect(maps.Keys(next))
	}
	return born
}

func drawFinite(random *rand.Rand) ([]grid.Point, closure.Options) {
	sides := []int{1, 2, 3, 7, 9, 20, 63, 64, 65, 70}
	opts := closure.Options{
		Rule:  []closure.Rule{closure.Knight(), {P: 0, Q: 1, Threshold: 2}, {P: random.IntN(4), Q: 1 + random.IntN(4), Threshold: 1 + random.IntN(5)}}[random.IntN(3)],
		Board: closure.Board{Width: sides[random.IntN(10)], Height: sides[random.IntN(10)], Wrap: random.IntN(2) == 0},
	}
	if random.IntN(3) == 0 {
		opts.Board.Width, opts.Board.Height = 64+random.IntN(8), 64+random.IntN(8)
	}
	// Seeds in the middle may be too far from the edges to notice them.
	margin := random.IntN(2) * min(opts.Board.Width, opts.Board.Height) / 3
	width, height := opts.Board.Width-2*margin, opts.Board.Height-2*margin
	seeds := make([]grid.Point, 1+width*height*random.IntN(22)/100)
	for i := range seeds {
		seeds[i] = grid.Point{X: margin + random.IntN(width), Y: margin + random.IntN(height)}
	}
	return seeds, opts
}

func TestFiniteBoardsAndGenerationsAgreeWithASimulation(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := sample.Random(t)
		seeds, opts := drawFinite(random)
		if errors.Is(opts.Validate(), closure.ErrBadBoard) {
			opts.Board.Wrap = false
		}
		if opts.Rule.Validate() == nil && random.IntN(4) == 0 {
			opts.Board = closure.Board{}
		}
		want := simulate(seeds, opts.Rule, opts.Board)
		for _, c := range closure.Contenders() {
			set, err := c.Grow(context.Background(), seeds, opts)
			if errors.Is(err, grid.ErrDeclined) && !slices.Contains([]string{"hashmap", "dense", "grow_auto"}, c.Name) {
				continue
			}
			cells := slices.Collect(set.All())
			isStray := func(p grid.Point) bool { _, filled := want[p]; return !filled || !set.Contains(p) }
			if err != nil || set.Count() != int64(len(want)) || len(cells) != len(want) || slices.ContainsFunc(cells, isStray) {
				t.Fatalf("%s with %+v: %d cells, want %d; %v", c.Name, opts, set.Count(), len(want), err)
			}
		}
		got, visited := map[grid.Point]int{}, 0
		err := closure.Generations(context.Background(), seeds, opts, func(generation int, cells []grid.Point) {
			for _, p := range cells {
				got[p], visited = generation, visited+1
			}
		})
		if err != nil || !maps.Equal(got, want) || visited != len(want) {
			t.Fatalf("%+v: the generations differ; %v", opts, err)
		}
	})
}

func TestAVastBoardCostsOnlyItsClosure(t *testing.T) {
	const side = closure.MaxCoordinate
	for wrap, want := range map[bool]int64{false: 2, true: 4} {
		opts := closure.Options{Rule: closure.Rule{Q: 1, Threshold: 2}, Board: closure.Board{Width: side, Height: side, Wrap: wrap}}
		if set, err := closure.Grow(t.Context(), points(0, 0, side-1, side-1), opts); err != nil || set.Count() != want {
			t.Errorf("wrap %v: %d cells, %v", wrap, set.Count(), err)
		}
	}
}

func TestBadBoardsAreRefused(t *testing.T) {
	for cause, c := range map[string]struct {
		opts closure.Options
		kind error
	}{
		"seed 2, (9,0), is off the 9×9 board": {closure.Options{Board: closure.Board{Width: 9, Height: 9}}, closure.ErrSeedOutOfRange},
		"cannot be 0×0":                       {closure.Options{Board: closure.Board{Wrap: true}}, closure.ErrBadBoard},
		"cannot be 10×-1":                     {closure.Options{Board: closure.Board{Width: 10, Height: -1}}, closure.ErrBadBoard},
		"coincide":                            {closure.Options{Board: closure.Board{Width: 10, Height: 4, Wrap: true}}, closure.ErrBadBoard},
		"at least 1":                          {closure.Options{Rule: closure.Rule{Q: 1}, Board: closure.Board{Width: 10, Height: 9}}, closure.ErrBadRule},
	} {
		if _, err := closure.Grow(t.Context(), points(0, 0, 9, 0), c.opts); !errors.Is(err, c.kind) || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func ExampleGenerations() {
	seeds, _ := seed.Cross(1000)
	last, total := 0, 0
	_ = closure.Generations(context.Background(), seeds, closure.Options{}, func(generation int, cells []grid.Point) {
		last, total = generation, total+len(cells)
	})
	fmt.Println(last, total)
	// Output: 331 165998
}

func ExampleBoard() {
	opts := closure.Options{Rule: closure.Rule{P: 1, Q: 2, Threshold: 1}, Board: closure.Board{Width: 3, Height: 3}}
	set, _ := closure.Grow(context.Background(), []grid.Point{{}}, opts)
	fmt.Println(set.Count(), set.Contains(grid.Point{X: 1, Y: 1}))
	// Output: 8 false
}
