// Package droplet grows a droplet: a solid octagon of cells that is known to lie in the
// closure under the knight rule.
//
// A spark is a cell of the line just outside one side that is filled, or that has an
// attacker besides the three inside the octagon. Package closure proves that one spark
// fills its whole line. So a droplet is just eight numbers, and it grows by probes, each
// of which tests whether one cell is a spark.
package droplet

import (
	"example.com/gridlab/impl/closure/internal/hull"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
)

// Plane is the filled cells around a droplet. They must not change while it grows.
type Plane interface {
	// WindowAt returns a window that holds cell and all its attackers, and the position
	// of that window's first cell.
	WindowAt(cell grid.Point) (rows *[tile.Side]uint64, corner grid.Point)
	// Checkpoint is called now and then. An error stops the growth.
	Checkpoint() error
}

const probesPerCheckpoint = 4096

// Grow starts a droplet at centre, which must be the middle of a filled 9×9 square. It
// returns the octagon at which the droplet stops, and the number of probes made.
func Grow(plane Plane, centre grid.Point) (bounds Octagon, probes int64, err error) {
	d := newDroplet(plane, centre)
	err = d.expand()
	return d.bounds, d.probes, err
}

// droplet is the octagon so far, and the search along each of its sides.
type droplet struct {
	plane  Plane
	bounds Octagon
	fronts [8]front
	probes int64
}

// front is the search for a spark on the line just outside one side.
type front struct {
	// The search spreads both ways from start, which lies by the last spark. It
	// has tried this many moves ahead and behind, and never tries a cell twice.
	start         grid.Point
	ahead, behind int64
	// The last spark, and the step that led to it from the one before.
	spark, step grid.Point
	// The window last probed, and its first cell.
	rows   *[tile.Side]uint64
	corner grid.Point
}

// sideShape is what the search needs to know about one of the eight directions.
type sideShape struct {
	before, after, along grid.Point
	outward              grid.Point // a step to the next line
	// sparks marks, in a 5×5 square, its centre and the five moves that do not lead inwards.
	sparks [5]uint64
}

var sideShapes = func() (shapes [8]sideShape) {
	for i, normal := range hull.Normals {
		shape := sideShape{before: hull.Normals[(i+7)&7], after: hull.Normals[(i+1)&7], along: hull.Normals[(i+2)&7]}
		shape.outward = grid.Point{X: normal.X % 2, Y: normal.Y % 2}
		shape.sparks[2] = 1 << 2
		for _, move := range hull.Normals {
			if hull.Dot(normal, move) >= 0 {
				shape.sparks[move.Y+2] |= 1 << (move.X + 2)
			}
		}
		shapes[i] = shape
	}
	return shapes
}()

// newDroplet starts from the octagon whose sides are nine lines from centre.
func newDroplet(plane Plane, centre grid.Point) droplet {
	d := droplet{plane: plane}
	for i, normal := range hull.Normals {
		d.bounds[i] = hull.Dot(normal, centre) + 9
		// Twice the normal is ten lines out.
		start, outward := centre.Add(grid.Point{X: 2 * normal.X, Y: 2 * normal.Y}), sideShapes[i].outward
		d.fronts[i] = front{start: start, spark: grid.Point{X: start.X - outward.X, Y: start.Y - outward.Y}, step: outward}
	}
	return d
}

// expand pushes the sides out in turn until none can move.
func (d *droplet) expand() error {
	checked := int64(0)
	for side, stuck := 0, 0; stuck < 8; side = (side + 1) & 7 {
		stuck++
		if d.push(side) {
			stuck = 0
		}
		if d.probes-checked > probesPerCheckpoint {
			if err := d.plane.Checkpoint(); err != nil {
				return err
			}
			checked = d.probes
		}
	}
	return nil
}

// missesPerTurn ends a side's turn early. Often its spark is just past a corner,
// and comes within range when the next side moves.
const missesPerTurn = 2

// push moves one side out for as long as it finds sparks and stays a move long.
// It returns false only if nothing changed and the side has no cell left to try.
func (d *droplet) push(side int) (active bool) {
	f, shape := &d.fronts[side&7], &sideShapes[side&7]
	perBefore, perAfter := cornerWeights(side)
	for length := d.bounds.twelfths(side); length >= 12+5; length -= 5 {
		// The cell t moves along from start is on the side if it is within both
		// neighbouring sides: -roomBefore/perBefore ≤ t ≤ roomAfter/perAfter.
		roomBefore := d.bounds[(side+7)&7] - hull.Dot(shape.before, f.start)
		roomAfter := d.bounds[(side+1)&7] - hull.Dot(shape.after, f.start)
		for ; roomBefore < 0; roomBefore, roomAfter = roomBefore+perBefore, roomAfter-perAfter {
			f.start = shape.cell(f.start, 1)
		}
		for ; roomAfter < 0; roomBefore, roomAfter = roomBefore-perBefore, roomAfter+perAfter {
			f.start = shape.cell(f.start, -1)
		}
		for misses := 0; ; misses++ {
			if misses == missesPerTurn {
				return true
			}
			canGoAhead, canGoBehind := f.ahead*perAfter <= roomAfter, (f.behind+1)*perBefore <= roomBefore
			var t int64
			switch {
			case canGoAhead && (f.ahead <= f.behind || !canGoBehind):
				t, f.ahead = f.ahead, f.ahead+1
			case canGoBehind:
				t, f.behind = -f.behind-1, f.behind+1
			default:
				return active
			}
			if cell := shape.cell(f.start, int(t)); d.isSpark(f, shape, cell) {
				f.follow(cell, shape)
				break
			}
		}
		f.ahead, f.behind, active = 0, 0, true
		d.bounds[side&7]++
	}
	return active
}

// follow starts the next line's search near a spark. Sparks that follow a row of cells
// tend to zigzag, so the best guess is to repeat the step before last, if that was short.
func (f *front) follow(spark grid.Point, shape *sideShape) {
	guess := f.step
	if uint(guess.X+2) > 4 || uint(guess.Y+2) > 4 {
		guess = shape.outward
	}
	f.step = grid.Point{X: spark.X - f.spark.X, Y: spark.Y - f.spark.Y}
	f.spark, f.start = spark, spark.Add(guess)
}

func (s *sideShape) cell(start grid.Point, moves int) grid.Point {
	return grid.Point{X: start.X + moves*s.along.X, Y: start.Y + moves*s.along.Y}
}

func (d *droplet) isSpark(f *front, shape *sideShape, cell grid.Point) bool {
	d.probes++
	// (x,y) is the first cell of the 5×5 square.
	x, y := uint(cell.X-f.corner.X-2), uint(cell.Y-f.corner.Y-2)
	if x >= tile.Stride || y >= tile.Stride || f.rows == nil {
		f.rows, f.corner = d.plane.WindowAt(cell)
		x, y = uint(cell.X-f.corner.X-2), uint(cell.Y-f.corner.Y-2)%tile.Stride
	}
	rows, sparks := f.rows, &shape.sparks
	x &= 63
	return rows[y]>>x&sparks[0]|rows[y+1]>>x&sparks[1]|rows[y+2]>>x&sparks[2]|rows[y+3]>>x&sparks[3]|rows[y+4]>>x&sparks[4] != 0
}
