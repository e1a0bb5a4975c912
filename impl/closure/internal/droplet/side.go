package droplet

import (
	"math/bits"

	"example.com/gridlab/impl/closure/internal/hull"
	"example.com/gridlab/impl/grid"
)

// side is the lines of one side that are filled, and what is known of its next sparks.
type side struct {
	// Every line up to solid is filled. Line solid+1+i has a spark for each bit i of sparked.
	solid   int64
	sparked uint64
	// No line beyond limit can fill.
	limit int64
	// A scan starts at anchor, a place on the line, and last looked at view.
	anchor int64
	view   view
	// closedAt is the state in which the corner after this side was last closed.
	closedAt int64
	// reviewedAt is what solid was at the last search for laggards.
	reviewedAt int64
	// before and after are the index of its two halves.
	before, after []int32
}

// loose returns the bits of sparked whose lines are filled. A line's inward attackers are 3, 4
// and 5 lines back, so the next three lines need no others than the solid ones.
func (s *side) loose() uint64 { return s.sparked & 0b111 }

// has reports whether a line is filled.
func (s *side) has(line int64) bool {
	return line <= s.solid || s.loose()>>uint64(line-s.solid-1)&1 != 0
}

// add takes further bits of sparked, and reports whether that filled a line.
func (s *side) add(sparks uint64) bool {
	moved := sparks&^s.sparked&0b111 != 0
	sparks |= s.sparked
	joined := bits.TrailingZeros64(^sparks)
	s.solid, s.sparked = s.solid+int64(joined), sparks>>joined
	return moved
}

// direction describes one of the eight directions. A cell is line·outward + place·along.
type direction struct {
	outX, outY, alongX, alongY int64
	// before and after are the corners with the two neighbouring sides.
	before, after corner
	pattern       pattern
}

// corner says how a side's cells cross the lines of a neighbouring side.
type corner struct {
	// A step outward crosses perLine of them, and a move towards the corner perMove.
	perLine, perMove int64
	// inverse is 2³⁴/perMove, rounded up.
	inverse int64
	// A step outward along a row crosses perStep of them: 2, 1, or -1 if it leads away.
	perStep int64
}

var directions = func() (directions [8]direction) {
	for i, normal := range hull.Normals {
		outward, along := grid.Point{X: normal.X % 2, Y: normal.Y % 2}, hull.Normals[(i+2)&7]
		cornerWith := func(other grid.Point) corner {
			perMove := max(hull.Dot(other, along), -hull.Dot(other, along))
			return corner{hull.Dot(other, outward), perMove, (1<<34 + perMove - 1) / perMove, int64(other.X * min(max(normal.X, -1), 1))}
		}
		directions[i] = direction{
			int64(outward.X), int64(outward.Y), int64(along.X), int64(along.Y),
			cornerWith(hull.Normals[(i+7)&7]), cornerWith(hull.Normals[(i+1)&7]), patternOf(normal),
		}
	}
	return directions
}()

// farthest keeps the products of [corner.moves] within 64 bits.
const farthest = 1 << 26

// moves returns how many moves towards the corner, from place 0 of a line, stay on the
// solid lines of the neighbour.
func (c *corner) moves(line int64, neighbour *side) int64 {
	// The bias makes the dividend positive, so that the product rounds down.
	const bias = 2 * farthest
	return int64(uint64(neighbour.solid-line*c.perLine+bias*c.perMove)*uint64(c.inverse)>>34) - bias
}

// steps returns how many steps outward along its row stay on those lines, for the cell so many
// moves towards the corner.
func (c *corner) steps(line, moves int64, neighbour *side) int64 {
	if c.perStep < 0 {
		return farthest
	}
	return (neighbour.solid - line*c.perLine - moves*c.perMove) >> (c.perStep >> 1 & 1)
}

// twelfths is how long a side would be on a line, in twelfths of a move. It counts only the
// solid lines of its neighbours.
func (d *droplet) twelfths(i int, line int64) int64 {
	s := &directions[i&7]
	return s.after.perMove*d.sides[(i+7)&7].solid + s.before.perMove*d.sides[(i+1)&7].solid - 5*line
}

// lastLine returns the furthest line that leaves a side one move long.
func (d *droplet) lastLine(i int) int64 { return min((d.twelfths(i, 0)-12)/5, d.sides[i&7].limit) }
