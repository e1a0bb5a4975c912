package stress

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/judge/explain"
	"example.com/gridlab/bench/internal/judge/input"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/king"
)

// The judge's limits on the board's side.
const minSide, maxSide = 3, 1000

var kingProblem = problem[king.Problem]{
	cases: kingCases, write: input.WriteKing, smaller: smallerBoards,
	answer: func(p king.Problem) string { return kingAnswer(p) + "\n" },
	judge: func(p king.Problem, words []string) string {
		switch {
		case len(words) != 1:
			return fmt.Sprintf("the answer is one word, and the program printed %d", len(words))
		case !strings.EqualFold(words[0], kingAnswer(p)):
			return explain.King(p)
		}
		return ""
	},
}

func kingAnswer(p king.Problem) string {
	yes, _ := king.CanEscape(p)
	return input.YesNo(yes)
}

func board(n, qx, qy, kx, ky, tx, ty int) king.Problem {
	return king.Problem{N: n, Queen: grid.Point{X: qx, Y: qy}, King: grid.Point{X: kx, Y: ky}, Target: grid.Point{X: tx, Y: ty}}
}

// isLegal keeps out the boards that start in check, or on the target.
func isLegal(p king.Problem) bool { return p.N >= minSide && p.King != p.Target && p.Validate() == nil }

func everyBoard(n int) (boards []king.Problem) {
	for i := range n * n * n * n * n * n {
		digit := func() int { d := i%n + 1; i /= n; return d }
		if p := board(n, digit(), digit(), digit(), digit(), digit(), digit()); isLegal(p) {
			boards = append(boards, p)
		}
	}
	return boards
}

func kingCases(random *rand.Rand) []king.Problem {
	cases := []king.Problem{board(8, 4, 4, 1, 3, 3, 1), board(8, 4, 4, 2, 3, 1, 6), board(8, 3, 5, 1, 2, 6, 1)}
	cases = append(cases, everyBoard(3)...)
	// Each input costs a process, so a pair of squares is tried in one direction only.
	for _, p := range everyBoard(4) {
		if 4*p.King.Y+p.King.X < 4*p.Target.Y+p.Target.X {
			if random.IntN(2) == 0 {
				p.King, p.Target = p.Target, p.King
			}
			cases = append(cases, p)
		}
	}
	for _, sides := range [][3]int{{5, 9, 90}, {10, 130, 30}, {131, maxSide, 12}} {
		for i := range sides[2] {
			cases = append(cases, randomBoard(random, sides[0]+random.IntN(sides[1]-sides[0]+1), i%2 == 0))
		}
	}
	const n = maxSide
	return append(slices.Concat(cases, edgeBoards(random), overflowBoards(random)),
		board(n, 2, 2, 4, 3, 1, n), board(n, 2, 2, 4, 3, n-1, n), board(n, n-1, n-1, 1, 2, n, 1), board(n, n-1, n-1, 1, 2, n-2, n-3),
		board(n, 1, 1, n, 2, 2, n), board(n, n, 1, 1, 2, n-1, n), board(n, 2, n/2, 1, 1, 1, n/2-2), board(n, n/2, n/2, 1, 2, n, n-1))
}

// randomBoard draws coordinates that are often beside the queen's lines or the edge.
func randomBoard(random *rand.Rand, n int, reachable bool) king.Problem {
	for {
		qx, qy := 1+random.IntN(n), 1+random.IntN(n)
		near := func(q int) int {
			return []int{1, n, q - 1, q + 1, 1 + random.IntN(n), 1 + random.IntN(n), 1 + random.IntN(n)}[random.IntN(7)]
		}
		p := board(n, qx, qy, near(qx), near(qy), near(qx), near(qy))
		if isLegal(p) && kingAnswer(p) == input.YesNo(reachable) {
			return p
		}
	}
}

func smallerBoards(p king.Problem, _ []string) iter.Seq[king.Problem] {
	mapped := func(n int, x, y func(int) int) king.Problem {
		return board(n, x(p.Queen.X), y(p.Queen.Y), x(p.King.X), y(p.King.Y), x(p.Target.X), y(p.Target.Y))
	}
	var candidates []king.Problem
	for n := minSide; n < min(p.N, 5); n++ {
		candidates = append(candidates, everyBoard(n)...)
	}
	// Take out columns before one of the pieces or the far edge, and likewise rows.
	for cut := p.N - minSide; cut > 0; cut /= 2 {
		closeUp := func(at int) func(int) int {
			return func(v int) int {
				if v >= at {
					return v - cut
				}
				return v
			}
		}
		for _, x := range []int{p.N + 1, p.Queen.X, p.King.X, p.Target.X} {
			for _, y := range []int{p.N + 1, p.Queen.Y, p.King.Y, p.Target.Y} {
				candidates = append(candidates, mapped(p.N-cut, closeUp(x), closeUp(y)))
			}
		}
	}
	return slices.Values(slices.DeleteFunc(candidates, func(c king.Problem) bool { return !isLegal(c) }))
}
