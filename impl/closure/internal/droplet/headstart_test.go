package droplet_test

import (
	"testing"

	"example.com/gridlab/impl/closure/internal/droplet"
	"example.com/gridlab/impl/closure/internal/hull"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
	"example.com/gridlab/impl/seed"
)

// windows is a plane that has a window for each tile with cells in it.
type windows map[grid.Point]*[tile.Side]uint64

// bias keeps coordinates positive, so that division rounds down.
const bias = 100 * tile.Stride

func cornerOf(cell grid.Point) grid.Point {
	first := func(v int) int { return (v+bias)/tile.Stride*tile.Stride - bias - tile.Reach }
	return grid.Point{X: first(cell.X), Y: first(cell.Y)}
}

func (w windows) WindowAt(cell grid.Point) (*[tile.Side]uint64, grid.Point) {
	corner := cornerOf(cell)
	if w[corner] == nil {
		w[corner] = new([tile.Side]uint64)
	}
	return w[corner], corner
}

func (windows) Checkpoint() error { return nil }

// headStart returns the seeds, and what they fill within radius of the origin.
func headStart(seeds []grid.Point, radius int) windows {
	w, filled, attackers := windows{}, map[grid.Point]bool{}, map[grid.Point]int{}
	for todo := append([]grid.Point(nil), seeds...); len(todo) > 0; todo = todo[1:] {
		cell := todo[0]
		if filled[cell] {
			continue
		}
		filled[cell] = true
		for _, move := range hull.Normals {
			target := cell.Add(move)
			rows, corner := w.WindowAt(target)
			rows[cell.Y-corner.Y] |= 1 << (cell.X - corner.X)
			if attackers[target]++; attackers[target] == 4 && max(target.X, -target.X, target.Y, -target.Y) <= radius {
				todo = append(todo, target)
			}
		}
	}
	return w
}

// Tiles fill cells that the index of the seeds lacks. A side must not wait for those while the others grow.
func TestAHeadStartCostsADropletLittle(t *testing.T) {
	for _, n := range []int{459, 705, 921} {
		seeds, _ := seed.Best(n)
		outline := hull.Survey(seeds)
		probesAfter := func(radius int) int64 {
			setting := droplet.Setting{Plane: headStart(seeds, radius), Seeds: seeds, Hull: outline.Octagon(), IndexBytes: 1 << 20}
			shape, probes, err := setting.Grow(grid.Point{})
			if err != nil || shape.Solid[0] < int64(n/2-20) {
				t.Errorf("n=%d, radius %d: stopped at %v, %v", n, radius, shape.Solid, err)
			}
			return probes
		}
		least := probesAfter(12)
		for radius := 20; radius <= 48; radius += 7 {
			if probes := probesAfter(radius); probes > least*5/4 {
				t.Errorf("n=%d: %d probes after a head start of %d cells, and %d after a short one", n, probes, radius, least)
			}
		}
	}
}
