package seed

import (
	"iter"
	"math"
	"slices"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
)

const (
	// period is the number of seeds that push all eight sides out by six lines. That
	// adds the smallest octagon to the closure, and leaves its corners as they were.
	period = 12
	// minModel is the least shape whose corners are too far apart to disturb each other.
	minModel = 60
	maxTips  = 24
)

// corners are those of the smallest octagon. In one period, each corner of the
// closure moves by the one that points its way.
var corners = []grid.Point{{X: 3}, {X: 2, Y: 2}, {Y: 3}, {X: -2, Y: 2}, {X: -3}, {X: -2, Y: -2}, {Y: -3}, {X: 2, Y: -2}}

// modelSize returns the number of seeds in the model for n seeds. A model is a shape
// small enough to search for, from which whole periods lead to n seeds.
func modelSize(n int) int { return min(n, minModel+n%period) }

// hull is the smallest octagon around a shape whose sides run along knight moves. Each
// side is at right angles to another move, and is held as the greatest dot product of
// a cell with that move.
type hull [8]int

// hullOf needs only the seeds, since the closure stays within their hull.
func hullOf(s *shape) (h hull) {
	for i, normal := range knightMoves {
		h[i] = math.MinInt
		for _, p := range s.seeds {
			h[i] = max(h[i], dot(normal, p))
		}
	}
	return h
}

func (h hull) withinOnePeriod(p grid.Point) bool {
	for i, normal := range knightMoves {
		if dot(normal, p) > h[i]+6 {
			return false
		}
	}
	return true
}

// rays sends each seed the way of its nearest corner.
func (h hull) rays(seeds []grid.Point) (rays []ray) {
	// The normals, weighted by the hull, add up to twenty times its centre.
	var sum grid.Point
	for i, normal := range knightMoves {
		sum = sum.Add(grid.Point{X: h[i] * normal.X, Y: h[i] * normal.Y})
	}
	for _, p := range seeds {
		step := nearestCorner(grid.Point{X: 20*p.X - sum.X, Y: 20*p.Y - sum.Y})
		rays = append(rays, ray{p.X - tile.Side/2, p.Y - tile.Side/2, step.X, step.Y})
	}
	return rays
}

// designsOf tries to turn a model into designs. The last seeds of a good model leave
// its closure with a ragged edge, from which no period can go on. So designsOf takes
// those seeds off one by one, and looks for a period that grows the rest evenly on all
// sides. The seeds taken off become the tips. The designs are guesses, for the caller
// to evaluate.
func (b *beam) designsOf(model *shape) iter.Seq[design] {
	const periodWidth, guesses = 64, 2
	return func(yield func(design) bool) {
		b.width = periodWidth
		for size := len(model.seeds); size >= len(model.seeds)-maxTips; size-- {
			hub := shapeOf(model.seeds[:size]...)
			h, shapes := hullOf(hub), []*shape{hub}
			for range period {
				shapes = b.extend(shapes, h.withinOnePeriod)
			}
			// (n+12)²/6 exceeds n²/6 by 4n+24.
			wanted := outlineOf(&hub.window).cells + 4*size + 2*period
			shapes = slices.DeleteFunc(shapes, func(s *shape) bool { return outlineOf(&s.window).cells != wanted })
			for _, s := range shapes[:min(len(shapes), guesses)] {
				d := design{fromCentre(hub.seeds), h.rays(s.seeds[size:]), h.rays(model.seeds[size:])}
				if !yield(d) {
					return
				}
			}
		}
	}
}

func nearestCorner(direction grid.Point) grid.Point {
	return slices.MaxFunc(corners, func(a, b grid.Point) int { return dot(a, direction) - dot(b, direction) })
}

func dot(a, b grid.Point) int { return a.X*b.X + a.Y*b.Y }
