package main

import (
	"fmt"
	"math"
	"math/rand/v2"

	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/seed"
)

// input is some seeds under a rule.
type input struct {
	name  string
	seeds []grid.Point
	rule  closure.Rule
}

func (in input) String() string {
	return fmt.Sprintf("%s; leaper %d,%d with threshold %d", in.name, in.rule.P, in.rule.Q, in.rule.Threshold)
}

// oriented applies one of a square's eight symmetries.
func oriented(seeds []grid.Point, symmetry int) []grid.Point {
	turned := make([]grid.Point, len(seeds))
	for i, p := range seeds {
		p.X, p.Y = p.X*(1-symmetry&1*2), p.Y*(1-symmetry&2)
		if symmetry&4 != 0 {
			p.X, p.Y = p.Y, p.X
		}
		turned[i] = p
	}
	return turned
}

// noise seeds a share of the cells of a box, whose rows each start slant cells further right.
func noise(random *rand.Rand, width, height, slant int, share float64) []grid.Point {
	seeds := make([]grid.Point, max(int(math.Round(share*float64(width*height))), 1))
	for i, cell := range random.Perm(width * height)[:len(seeds)] {
		seeds[i] = grid.Point{X: cell%width + cell/width*slant, Y: cell / width}
	}
	return seeds
}

// between draws a number whose logarithm is uniform.
func between(random *rand.Rand, low, high float64) float64 {
	return low * math.Pow(high/low, random.Float64())
}

// A base is a leaper that cannot be reduced, as the knight is for (2,4) and (1,3).
var bases = [][2]int{{1, 2}, {1, 2}, {1, 2}, {1, 2}, {0, 1}, {0, 1}, {2, 3}, {1, 4}, {3, 8}}

// draw returns a shape for a base leaper, which it may then stretch or turn along with the leaper.
func draw(random *rand.Rand) input {
	base := bases[random.IntN(len(bases))]
	in := input{rule: closure.Rule{P: base[0], Q: base[1]}}
	in.name, in.seeds = drawShape(random)
	scale, turned, alone := []int{1, 1, 1, 1, 2, 2, 3, 20}[random.IntN(8)], random.IntN(6) == 0, random.IntN(3) > 0
	in.rule.P, in.rule.Q = scale*in.rule.P, scale*in.rule.Q
	if turned {
		in.rule.P, in.rule.Q = in.rule.Q-in.rule.P, in.rule.Q+in.rule.P
	}
	in.rule.Threshold = len(in.rule.Moves())/2 + random.IntN(12)/11
	if alone && (scale > 1 || turned) {
		in.name += ", on one lattice"
		for i, p := range in.seeds {
			if turned {
				p = grid.Point{X: p.X - p.Y, Y: p.X + p.Y}
			}
			in.seeds[i] = grid.Point{X: scale * p.X, Y: scale * p.Y}
		}
	}
	symmetry := random.IntN(8)
	in.name, in.seeds = fmt.Sprintf("%s, orientation %d", in.name, symmetry), oriented(in.seeds, symmetry)
	return in
}

func drawShape(random *rand.Rand) (name string, seeds []grid.Point) {
	n := int(between(random, 30, 2000))
	switch random.IntN(6) {
	case 0, 1:
		c := seed.Constructions()[random.IntN(len(seed.Constructions()))]
		// The error is for an n out of range.
		seeds, _ = c.Seeds(n)
		if random.IntN(3) > 0 {
			return fmt.Sprintf("%s of %d", c.Name, n), seeds
		}
		seeds[random.IntN(n)] = seeds[n-1]
		return fmt.Sprintf("%s of %d with a seed missing", c.Name, n), seeds[:n-1]
	case 2:
		thick, slant, share := int(between(random, 1, 30)), random.IntN(4), min(between(random, 0.15, 1.5), 1)
		return fmt.Sprintf("a band of %d×%d with slant %d at %.2f", thick, n/2, slant, share), noise(random, thick, n/2, slant, share)
	case 3:
		side, share := int(between(random, 100, 1500)), between(random, 0.001, 0.06)
		return fmt.Sprintf("%d×%[1]d at %.3f", side, share), noise(random, side, side, 0, share)
	}
	side, share := int(between(random, 16, 600)), between(random, 0.05, 0.25)
	return fmt.Sprintf("%d×%[1]d at %.3f", side, share), noise(random, side, side, 0, share)
}
