package seed

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
)

// beam is one step of the search, with its own random choices. It adds a seed at a
// time, and keeps the shapes with the largest closures.
type beam struct {
	ctx    context.Context
	random *rand.Rand
	width  int
	// noise is the most, in cells, that luck adds to a shape's rank.
	noise float64
	// Up to this many seeds, a seed need not fill a cell at once.
	patientUntil int
	// waste is the most attackers that a new seed may itself have.
	waste       int
	evaluations int64
}

func newBeam(ctx context.Context, seed uint64, step int) *beam {
	random := rand.New(rand.NewPCG(seed, uint64(step)))
	return &beam{
		ctx: ctx, random: random,
		// Narrow beams come first, for an early answer.
		width:        32 << min(step/4, 5),
		noise:        1 + 4*random.Float64()*random.Float64(),
		patientUntil: 6 + random.IntN(12),
		waste:        random.IntN(8) / 7,
	}
}

// grow returns shapes of n seeds, best first, or none if the search is cancelled.
func (b *beam) grow(start *shape, n int) []*shape {
	shapes := []*shape{start}
	for range n - len(start.seeds) {
		shapes = b.extend(shapes, anywhere)
		for _, s := range shapes {
			s.centre()
		}
	}
	return shapes
}

func anywhere(grid.Point) bool { return true }

// extend returns the best shapes that have one more seed, in an allowed place.
func (b *beam) extend(shapes []*shape, allowed func(grid.Point) bool) []*shape {
	type candidate struct {
		parent *shape
		seed   grid.Point
		cells  int
		rank   float64
	}
	var candidates []candidate
	seen := map[uint64]bool{}
	var trial tile.Window
	for _, s := range shapes {
		if b.ctx.Err() != nil {
			return nil
		}
		attackers := 3
		if len(s.seeds) < b.patientUntil {
			attackers = min(len(s.seeds), 2)
		}
		for _, p := range s.openings(attackers, b.waste) {
			if !allowed(p) {
				continue
			}
			trial = s.window
			addSeed(&trial, p)
			b.evaluations++
			if o := outlineOf(&trial); !o.touchesRim() && !seen[o.fingerprint] {
				seen[o.fingerprint] = true
				candidates = append(candidates, candidate{s, p, o.cells, float64(o.cells) + float64(b.noise*b.random.Float64())})
			}
		}
	}
	slices.SortFunc(candidates, func(x, y candidate) int { return cmp.Compare(y.rank, x.rank) })
	candidates = candidates[:min(len(candidates), b.width)]
	slices.SortStableFunc(candidates, func(x, y candidate) int { return y.cells - x.cells })
	kept := make([]*shape, len(candidates))
	for i, c := range candidates {
		kept[i] = c.parent.with(c.seed)
	}
	return kept
}
