package king

import (
	"fmt"
	"math/rand/v2"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/king"
)

// trials puts the pieces anywhere, on many tiny boards and on a few that are large enough
// for several words a row, or for a product to overflow.
func trials(t *suite.Trials) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, group := range []struct{ smallest, largest, boards int }{{3, 5, 300}, {6, 12, 200}, {60, 135, 100}, {700, 1000, 16}} {
		for made := 0; made < group.boards; {
			n := group.smallest + random.IntN(group.largest-group.smallest+1)
			coordinate := func() int { return min(max(1+random.IntN(n+n/4)-n/8, 1), n) }
			square := func() grid.Point { return grid.Point{X: coordinate(), Y: coordinate()} }
			p := king.Problem{N: n, Queen: square(), King: square(), Target: square()}
			// The queen's row and column cut the board, and a king steps across her diagonals.
			reachable := p.King.X < p.Queen.X == (p.Target.X < p.Queen.X) && p.King.Y < p.Queen.Y == (p.Target.Y < p.Queen.Y)
			if p.Validate() == nil && reachable == (made%2 == 0) {
				instance, err := suite.NewInstance(p, answer(reachable), 1)
				t.Add(fmt.Sprintf("n=%d with queen %v, king %v and target %v", n, p.Queen, p.King, p.Target), instance, err)
				made++
			}
		}
	}
}
