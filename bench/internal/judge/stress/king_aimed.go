package stress

import (
	"math/rand/v2"

	"example.com/gridlab/impl/king"
)

// edgeBoards puts the pieces on the last rows and columns of boards whose side is where a
// word, a narrow integer or an array ends.
func edgeBoards(random *rand.Rand) (boards []king.Problem) {
	for _, n := range []int{32, 33, 64, 65, 128, 129, 256, 257, 512, 513, maxSide} {
		q := n - 3 - random.IntN(6)
		boards = append(boards,
			board(n, q, q-1, n, n, q+1, n), board(n, q-1, q, n, q+1, n, n),
			board(n, n-1, q, n, 1, n, q-2), board(n, q, n-1, q-2, n, 1, n),
			board(n, n-1, q, n, q+2, 1, n-1), board(n, q, n-1, q+2, n, n-1, 1))
	}
	return boards
}

// overflowBoards has boards on which a product of the pieces' offsets from the queen loses
// its sign in a narrow integer, for each way in which two quadrants can lie to each other.
func overflowBoards(random *rand.Rand) (boards []king.Problem) {
	flips := func(wrapped, exact int64) bool { return wrapped < 0 != (exact < 0) }
	aims := []func(x, y int64) bool{
		func(x, y int64) bool { return flips(int64(int32(x*y)), x*y) },
		func(x, y int64) bool { return flips(int64(int16(x)), x) && !flips(int64(int16(y)), y) },
		func(x, y int64) bool { return !flips(int64(int16(x)), x) && flips(int64(int16(y)), y) },
	}
	for quadrants := range 4 {
		xSign, ySign := 1-quadrants%2*2, 1-quadrants/2*2
		for _, aim := range aims {
			for found := false; !found; {
				anywhere := func() int { return 1 + random.IntN(maxSide) }
				p := board(maxSide, anywhere(), anywhere(), anywhere(), anywhere(), anywhere(), anywhere())
				x, y := int64((p.King.X-p.Queen.X)*(p.Target.X-p.Queen.X)), int64((p.King.Y-p.Queen.Y)*(p.Target.Y-p.Queen.Y))
				found = isLegal(p) && x*int64(xSign) > 0 && y*int64(ySign) > 0 && aim(x, y)
				if found {
					boards = append(boards, p)
				}
			}
		}
		// Here the products are 2¹⁶ each, and 2³² together, which wrap to 0.
		const q = 400
		boards = append(boards, board(maxSide, q, q, q+512, q+256, q+128*xSign, q+256*ySign))
	}
	return boards
}
