// Package explain gives the reason for an answer, in a form that can be verified.
package explain

import (
	"fmt"
	"strings"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/king"
)

// King returns the king's path, or the line that parts him from the target. The
// problem must be valid.
func King(p king.Problem) string {
	switch {
	case (p.King.X < p.Queen.X) != (p.Target.X < p.Queen.X):
		return fmt.Sprintf("the queen's line x=%d lies between the king (x=%d) and the target (x=%d)", p.Queen.X, p.King.X, p.Target.X)
	case (p.King.Y < p.Queen.Y) != (p.Target.Y < p.Queen.Y):
		return fmt.Sprintf("the queen's line y=%d lies between the king (y=%d) and the target (y=%d)", p.Queen.Y, p.King.Y, p.Target.Y)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "path: %v", p.King)
	for at := p.King; at != p.Target; {
		at = nearestStep(p, at)
		fmt.Fprintf(&text, " %v", at)
	}
	return text.String()
}

// nearestStep returns the safe neighbour that is nearest the target. It is always
// nearer than from: if the direct step lands on the queen's diagonal, a step beside
// it, or across the diagonal, still gains.
func nearestStep(p king.Problem, from grid.Point) grid.Point {
	distance := func(s grid.Point) int64 {
		dx, dy := int64(s.X-p.Target.X), int64(s.Y-p.Target.Y)
		return dx*dx + dy*dy
	}
	best := from
	for y := max(from.Y-1, 1); y <= min(from.Y+1, p.N); y++ {
		for x := max(from.X-1, 1); x <= min(from.X+1, p.N); x++ {
			if s := (grid.Point{X: x, Y: y}); !p.Attacks(s) && distance(s) < distance(best) {
				best = s
			}
		}
	}
	return best
}
