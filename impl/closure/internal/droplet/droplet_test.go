package droplet

import (
	"errors"
	"slices"
	"testing"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
)

// axes is a plane that holds a 9×9 square at the origin, and arms along both axes.
type axes struct {
	arm  int
	stop error
}

func (a axes) WindowAt(cell grid.Point) (*[tile.Side]uint64, grid.Point) {
	var rows [tile.Side]uint64
	corner := cell.Add(grid.Point{X: -tile.Side / 2, Y: -tile.Side / 2})
	for i := range tile.Side * tile.Side {
		p := corner.Add(grid.Point{X: i % tile.Side, Y: i / tile.Side})
		if distance := max(p.X, -p.X, p.Y, -p.Y); distance <= 4 || distance <= a.arm && (p.X == 0 || p.Y == 0) {
			rows[i/tile.Side] |= 1 << (i % tile.Side)
		}
	}
	return &rows, corner
}

func (a axes) Checkpoint() error { return a.stop }

var unlimited = Octagon{1e9, 1e9, 1e9, 1e9, 1e9, 1e9, 1e9, 1e9}

func TestDropletGrowsToTheEndsOfACross(t *testing.T) {
	const arm = 300
	var seeds []grid.Point
	for i := range arm {
		seeds = append(seeds, grid.Point{X: i + 1}, grid.Point{X: -i - 1}, grid.Point{Y: i + 1}, grid.Point{Y: -i - 1})
	}
	got, probes, err := Setting{Plane: axes{arm: arm}, Seeds: seeds, Hull: unlimited, IndexBytes: 1 << 20}.Grow(grid.Point{})
	// The end of an arm, such as (arm,0), has the product 2·arm with a normal.
	if err != nil || slices.Min(got.Solid[:]) < 2*arm-2 || slices.Max(got.Solid[:]) > 2*arm {
		t.Errorf("got %v, %v; want every side near %d", got, err, 2*arm)
	}
	if lines := int64(8 * 2 * arm); probes > lines {
		t.Errorf("%d probes for %d lines", probes, lines)
	}
}

// stripe is a plane that is filled in nine rows, so only its shape can stop a droplet.
type stripe struct{}

func (stripe) WindowAt(cell grid.Point) (*[tile.Side]uint64, grid.Point) {
	var rows [tile.Side]uint64
	for y := range rows {
		if row := cell.Y - tile.Side/2 + y; -4 <= row && row <= 4 {
			rows[y] = ^uint64(0)
		}
	}
	return &rows, cell.Add(grid.Point{X: -tile.Side / 2, Y: -tile.Side / 2})
}

func (stripe) Checkpoint() error { return nil }

// The proof that a line fills needs every side to be at least a move long.
func TestEverySideStaysAMoveLong(t *testing.T) {
	limited := unlimited
	limited[1], limited[2], limited[5], limited[6] = 100, 100, 100, 100
	got, _, _ := Setting{Plane: stripe{}, Hull: limited}.Grow(grid.Point{})
	for i, line := range got.Solid {
		before, after := int64(3+i&1), int64(4-i&1)
		if twelfths := before*got.Solid[(i+7)&7] + after*got.Solid[(i+1)&7] - 5*line; twelfths < 12 || line < 100 {
			t.Errorf("side %d of %v is %d twelfths of a move long", i, got.Solid, twelfths)
		}
	}
}

func TestCheckpointStopsADroplet(t *testing.T) {
	stop := errors.New("stop")
	if _, _, err := (Setting{Plane: axes{3000, stop}, Hull: unlimited}).Grow(grid.Point{}); !errors.Is(err, stop) {
		t.Errorf("got %v", err)
	}
}
