package seed

import (
	"math"
	"slices"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
)

const (
	// maxAnnealed is the most seeds for which annealing beats the beam. It finds
	// sets that fill nothing until their last seed is in, which a beam drops early.
	maxAnnealed = 24
	// movesPerWidth makes annealing last about as long as a beam of the same step.
	movesPerWidth = 400
	triesPerMove  = 8
)

// anneal returns the best shape of n seeds that it meets. A move lifts one seed,
// closes the rest once, and tries several places for the seed from there.
func (b *beam) anneal(n int) *shape {
	// Seeds stay in a square that is too small for their closure to reach the rim.
	reach := 3 + n/3
	randomCell := func() grid.Point {
		return grid.Point{X: tile.Side/2 - reach + b.random.IntN(2*reach+1), Y: tile.Side/2 - reach + b.random.IntN(2*reach+1)}
	}
	var seeds []grid.Point
	for len(seeds) < n {
		if p := randomCell(); !slices.Contains(seeds, p) {
			seeds = append(seeds, p)
		}
	}
	best := shapeOf(seeds...)
	cells := outlineOf(&best.window).cells
	bestCells, moves := cells, movesPerWidth*b.width
	hottest := float64(n) * (0.04 + float64(0.08*b.random.Float64()))
	for move := 0; move < moves && b.ctx.Err() == nil; move++ {
		temperature := hottest * (1 - float64(0.7*float64(move)/float64(moves)))
		lifted := b.random.IntN(n)
		seeds[0], seeds[lifted] = seeds[lifted], seeds[0]
		rest := shapeOf(seeds[1:]...)
		places := rest.openings(2+b.random.IntN(2), b.waste)
		for range triesPerMove {
			p := randomCell()
			if len(places) > 0 {
				p = places[b.random.IntN(len(places))]
			}
			if slices.Contains(seeds, p) {
				continue
			}
			trial := rest.window
			addSeed(&trial, p)
			b.evaluations++
			o := outlineOf(&trial)
			if o.touchesRim() || b.random.Float64() > math.Exp(float64(o.cells-cells)/temperature) {
				continue
			}
			seeds[0], cells = p, o.cells
			if cells > bestCells {
				best, bestCells = rest.with(p), cells
			}
		}
	}
	best.centre()
	return best
}
