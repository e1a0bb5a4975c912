package stress

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/gridlab/bench/internal/judge/check"
	"example.com/gridlab/bench/internal/judge/input"
	"example.com/gridlab/impl/king"
	"example.com/gridlab/impl/leaper"
)

// Each solver here is right but for one usual mistake. They run in this process, so that
// many seeds can be tried.

func sign(v int) int { return min(max(v, -1), 1) }

// offsets makes a king solver of a rule on the king's (a,b) and the target's (c,d) offsets
// from the queen.
func offsets(rule func(a, b, c, d int) bool) func(king.Problem) bool {
	return func(p king.Problem) bool {
		return rule(p.King.X-p.Queen.X, p.King.Y-p.Queen.Y, p.Target.X-p.Queen.X, p.Target.Y-p.Queen.Y)
	}
}

var quadrants = offsets(func(a, b, c, d int) bool { return sign(a) == sign(c) && sign(b) == sign(d) })

// cutOff is a search that cannot enter the squares where blocked is true.
func cutOff(blocked func(n, x, y int) bool) func(king.Problem) bool {
	return func(p king.Problem) bool { return quadrants(p) && !blocked(p.N, p.Target.X, p.Target.Y) }
}

func product32(a, b, c, d int) int32 { return int32(a) * int32(b) * int32(c) * int32(d) }

var kingMistakes = map[string]func(king.Problem) bool{
	"four offsets in 32 bits":     offsets(func(a, b, c, d int) bool { return a*c > 0 && product32(a, b, c, d) > 0 }),
	"32 bits, wrong only for YES": offsets(func(a, b, c, d int) bool { return a*c > 0 && b*d > 0 && product32(a, b, c, d) >= 0 }),
	"32 bits, wrong only for NO": offsets(func(a, b, c, d int) bool {
		return a*c > 0 && b*d > 0 || (a*c > 0 || b*d > 0) && product32(a, b, c, d) > 0
	}),
	"32 bits, wrong only at 0":         offsets(func(a, b, c, d int) bool { return a*c > 0 && b*d > 0 && product32(a, b, c, d) != 0 }),
	"opposite quadrants cancel":        offsets(func(a, b, c, d int) bool { return sign(a*c) == sign(b*d) }),
	"columns in 16 bits":               offsets(func(a, b, c, d int) bool { return int16(a*c) > 0 && b*d > 0 }),
	"rows in 16 bits":                  offsets(func(a, b, c, d int) bool { return a*c > 0 && int16(b*d) > 0 }),
	"offsets in 8 bits":                offsets(func(a, b, c, d int) bool { return int8(a) < 0 == (int8(c) < 0) && int8(b) < 0 == (int8(d) < 0) }),
	"only columns":                     offsets(func(a, _, c, _ int) bool { return a*c > 0 }),
	"no step across a diagonal":        offsets(func(a, b, c, d int) bool { return a*c > 0 && b*d > 0 && a*a > b*b == (c*c > d*d) }),
	"the last column is off the board": cutOff(func(n, x, _ int) bool { return x == n }),
	"an array of 1000 columns":         cutOff(func(_, x, _ int) bool { return x == 1000 }),
	"an array of 1000 rows":            cutOff(func(_, _, y int) bool { return y == 1000 }),
	"the far corner of the largest":    cutOff(func(_, x, y int) bool { return x == 1000 && y == 1000 }),
	"bit 64 of a row":                  cutOff(func(n, x, _ int) bool { return n == 64 && x == 64 }),
	"coordinates in a byte":            cutOff(func(n, _, y int) bool { return n == 256 && y == 256 }),
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// reduced makes a leaper solver of a rule on the values divided by the legs' gcd.
func reduced(rule func(p, q, x, y int64) bool) func(leaper.Query) bool {
	return func(q leaper.Query) bool {
		g := gcd(q.P, q.Q)
		if g == 0 {
			return q.X == 0 && q.Y == 0
		}
		return q.X%g == 0 && q.Y%g == 0 && rule(q.P/g, q.Q/g, q.X/g, q.Y/g)
	}
}

var leaperMistakes = map[string]func(leaper.Query) bool{
	"always an even sum":      evenSum,
	"no parity":               reduced(func(_, _, _, _ int64) bool { return true }),
	"a negative remainder":    reduced(func(p, q, x, y int64) bool { return (p+q)%2 == 1 || (x+y)%2 == 0 }),
	"a negative target's":     reduced(func(p, q, x, y int64) bool { return (p+q)%2 != 0 || (x+y)%2 != 1 }),
	"parity in a float32":     reduced(func(p, q, x, y int64) bool { return (p+q)%2 != 0 || int64(float32(x+y))%2 == 0 }),
	"parity by a float64 p·q": reduced(func(p, q, x, y int64) bool { return int64(float64(p)*float64(q))%2 == 0 || (x+y)%2 == 0 }),
	"parity before dividing": func(q leaper.Query) bool {
		return reduced(func(_, _, _, _ int64) bool { return (q.P+q.Q)%2 != 0 || (q.X+q.Y)%2 == 0 })(q)
	},
	"a piece that cannot move is always there": func(q leaper.Query) bool { return q.P == 0 && q.Q == 0 || leaper.Formula(q) },
	"or never there": func(q leaper.Query) bool { return (q.P != 0 || q.Q != 0) && leaper.Formula(q) },
	"x+p+q in 32 bits": func(q leaper.Query) bool {
		twice := 2 * gcd(q.P, q.Q)
		from := func(dx, dy int64) bool { return int64(int32(q.X+dx))%twice == 0 && int64(int32(q.Y+dy))%twice == 0 }
		return twice == 0 && leaper.Formula(q) || twice > 0 && (from(0, 0) || from(q.P, q.Q) || from(q.Q, q.P) || from(q.P+q.Q, q.P+q.Q))
	},
}

func TestTheUsualMistakesAreCaughtOnEverySeed(t *testing.T) {
	t.Parallel()
	for seed := range uint64(40) {
		boards := kingProblem.cases(rand.New(rand.NewPCG(seed, 0)))
		isWrong := func(solve func(king.Problem) bool) bool {
			return slices.ContainsFunc(boards, func(p king.Problem) bool { return input.YesNo(solve(p)) != kingAnswer(p) })
		}
		if isWrong(quadrants) {
			t.Fatalf("seed %d fails the right rule", seed)
		}
		for name, solve := range kingMistakes {
			if !isWrong(solve) {
				t.Errorf("seed %d passes the king solver %q", seed, name)
			}
		}
	}
	for seed := range uint64(8) {
		queries := slices.Concat(leaperProblem.cases(rand.New(rand.NewPCG(seed, 0)))...)
		for name, solve := range leaperMistakes {
			if !slices.ContainsFunc(queries, func(q leaper.Query) bool { return solve(q) != leaper.Reachable(q) }) {
				t.Errorf("seed %d passes the leaper solver %q", seed, name)
			}
		}
	}
}

func TestKnightsTriesEveryN(t *testing.T) {
	cases := knightsProblem.cases(nil)
	if len(cases) != 1000 || cases[0] != 1 || cases[999] != 1000 || len(slices.Compact(cases)) != 1000 {
		t.Errorf("%v", cases)
	}
	for _, n := range []int{1, 20, 512} {
		if fault := knightsProblem.judge(n, check.Words(knightsProblem.answer(n))); fault != "" {
			t.Errorf("our own answer for %d: %s", n, fault)
		}
	}
}
