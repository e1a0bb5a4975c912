// Package droplet grows a droplet: an octagon of cells that is known to lie in the closure
// under the knight rule. It is solid, but for up to two loose lines outside each side.
//
// A line is the cells that have one product with a side's normal. A spark is a cell of a line
// outside a side, between the neighbouring sides, that is filled or has an attacker besides the
// three further in. Package closure proves that one spark fills its whole line, once the lines of
// those three are filled. So a droplet is just a few numbers, and it grows by finding sparks.
//
//   - side.go holds the lines of a side, and droplet.go decides where to look for sparks.
//   - scan.go finds them in the plane's rows, many lines at once, which suits dense seeds.
//   - index.go lists the seeds' sparks by line, which suits sparse ones.
//   - corner.go finds those that need other cells to fill first.
//   - octagon.go turns the result into rows.
package droplet

import (
	"math/bits"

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

// Setting is what a droplet grows in.
type Setting struct {
	Plane Plane
	// Seeds are some of the plane's cells, and no cell outside Hull can fill.
	Seeds []grid.Point
	Hull  Octagon
	// IndexBytes is the most that an index of the seeds may grow to. The first takes 7 KiB in any case.
	IndexBytes int64
}

// Work is counted in probes. A probe is a scan's look at one row.
const (
	probesPerCheckpoint = 1 << 13
	probesPerPatch      = 24
	// An index is made once the scans have made a probe for so many seeds.
	seedsPerProbe = 6
	// usualReach is how many rows a scan takes on each side of its last spark.
	usualReach = 4
	// A droplet has shown that it needs its corners once they have given it manySparks.
	manySparks = 8
	allSides   = 0xff
)

// Grow starts a droplet at start, which must be the middle of a filled 9×9 square. It returns
// the shape at which the droplet stops, and its work in probes.
func (s Setting) Grow(start grid.Point) (_ Shape, probes int64, err error) {
	d := droplet{Setting: s, centre: start}
	// The index works best from the middle of the octagon to come.
	if middle := s.Hull.middle(); max(middle.X-start.X, start.X-middle.X, middle.Y-start.Y, start.Y-middle.Y) < 2*tile.Side {
		d.centre = middle
		if d.isSolidAround() {
			start = middle
		}
	}
	for i, normal := range hull.Normals {
		origin := hull.Dot(normal, d.centre)
		d.sides[i] = side{solid: hull.Dot(normal, start) - origin + firstLine, limit: min(s.Hull[i]-origin, farthest)}
	}
	err = d.expand()
	return d.shape(d.centre), d.probes, err
}

// shape returns the droplet with its centre at the given cell.
func (d *droplet) shape(centre grid.Point) (s Shape) {
	for i := range d.sides {
		s.Solid[i], s.loose[i] = d.sides[i].solid+hull.Dot(hull.Normals[i], centre), d.sides[i].loose()
	}
	return s
}

// firstLine is that of the smallest regular octagon that can grow.
const firstLine = 9

// droplet is the octagon so far, with its coordinates counted from centre.
type droplet struct {
	Setting
	centre       grid.Point
	sides        [8]side
	probes       int64
	indexed      bool
	indexedLines int64
	// lively has a bit for each corner that has had a spark.
	lively uint8
	// cornerSparks counts those sparks, and reviewed is what it was at the last search for laggards.
	cornerSparks, reviewed int
	// outgrown has one for each side that is beyond its index, and has to scan.
	outgrown uint8
}

// expand pushes the sides out until none can move. Whenever they stall, it looks harder.
func (d *droplet) expand() error {
	for checked, todo := int64(0), uint8(allSides); todo != 0; {
		for i := range d.sides {
			if todo>>i&1 != 0 {
				todo &^= 1 << i
				if d.push(i) {
					todo |= neighbours(i)
				}
			}
		}
		if lines, due := d.isIndexDue(); due {
			d.index(lines)
			todo = allSides
		}
		if d.probes-checked > probesPerCheckpoint {
			if err := d.Plane.Checkpoint(); err != nil {
				return err
			}
			checked = d.probes
		}
		if todo == 0 {
			todo = d.lookHarder()
		}
	}
	return nil
}

func neighbours(i int) uint8 { return bits.RotateLeft8(0b101, i-1) }

// push fills the lines of one side for as long as sparks are easily found.
func (d *droplet) push(i int) (moved bool) {
	if !d.indexed {
		return d.scanOn(i, usualReach)
	}
	moved = d.lookUp(i)
	if moved {
		d.outgrown &^= 1 << i
	} else if d.outgrown>>i&1 != 0 {
		return d.scanOn(i, usualReach)
	}
	return moved
}

// lookHarder goes from the cheapest search to the dearest, until a side moves. It returns the
// sides that may then move too.
func (d *droplet) lookHarder() (todo uint8) {
	if d.indexed && d.cornerSparks >= d.reviewed+manySparks {
		todo = d.lookInPlane(d.laggards())
	}
	if todo == 0 && d.indexed {
		todo = d.closeCorners(d.lively&^d.waiting(), false)
	}
	if todo == 0 {
		todo = d.scanAll(4 * usualReach)
	}
	if todo == 0 && d.indexed {
		todo = d.closeCorners(allSides, false)
	}
	for reach, longest := int64(4*usualReach), d.longestSide(); todo == 0 && reach < longest; {
		reach *= 8
		todo = d.scanAll(reach)
	}
	if todo == 0 {
		todo = d.closeCorners(allSides, false)
	}
	if todo == 0 && d.indexed && d.cornerSparks >= manySparks {
		todo = d.lookInPlane(allSides)
	}
	return todo
}

// lookInPlane looks for sparks among the cells that tiles have filled, which the index lacks. A
// droplet that needs its corners would otherwise stall wherever the tiles have closed one before it.
func (d *droplet) lookInPlane(sides uint8) (todo uint8) {
	// Tiles soon finish a side that is this near its end.
	const leastRoom = 16
	var open uint8
	for i := range d.sides {
		if s := &d.sides[i]; sides>>i&1 != 0 && s.limit-s.solid > leastRoom {
			if open, s.closedAt = open|1<<i, 0; d.scanOn(i, usualReach) {
				todo |= neighbours(i) | 1<<i
			}
		}
	}
	if todo == 0 {
		todo = d.closeCorners(open, true)
	}
	return todo
}

// laggards returns the sides that have not moved since the last call. While one waits, the others
// grow lopsided, which takes twice the work on their corners.
func (d *droplet) laggards() (sides uint8) {
	for i := range d.sides {
		if s := &d.sides[i]; s.solid == s.reviewedAt {
			sides |= 1 << i
		}
		d.sides[i].reviewedAt = d.sides[i].solid
	}
	d.reviewed = d.cornerSparks
	return sides
}

// waiting returns the corners whose two sides are both at the end of their index.
func (d *droplet) waiting() uint8 {
	var sides uint8
	for i := range d.sides {
		if d.sides[i].solid >= d.lastIndexed(i) {
			sides |= 1 << i
		}
	}
	return sides & bits.RotateLeft8(sides, -1)
}

// scanAll scans the sides that their index does not cover.
func (d *droplet) scanAll(reach int64) (todo uint8) {
	for i := range d.sides {
		s := &d.sides[i]
		if (!d.indexed || s.solid < 0 || s.solid >= d.lastIndexed(i)) && d.scanOn(i, reach) {
			d.outgrown, todo = d.outgrown|1<<i, todo|neighbours(i)|1<<i
		}
	}
	return todo
}

// longestSide returns its length in moves.
func (d *droplet) longestSide() (longest int64) {
	for i := range d.sides {
		longest = max(longest, d.twelfths(i, d.sides[i].solid)/12)
	}
	return longest
}
