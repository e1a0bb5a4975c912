package explain

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/king"
	"example.com/gridlab/impl/leaper"
)

func replay(p king.Problem, path string) error {
	at := p.King
	for i, word := range strings.Fields(path) {
		var next grid.Point
		if _, err := fmt.Sscanf(word, "(%d,%d)", &next.X, &next.Y); err != nil {
			return err
		}
		step := max(next.X-at.X, at.X-next.X, next.Y-at.Y, at.Y-next.Y)
		if step != min(i, 1) || p.Attacks(next) || min(next.X, next.Y) < 1 || max(next.X, next.Y) > p.N {
			return fmt.Errorf("an illegal step to %v", next)
		}
		at = next
	}
	if at != p.Target {
		return fmt.Errorf("it ends at %v", at)
	}
	return nil
}

func separates(p king.Problem, reason string) bool {
	var axis rune
	var line int
	if _, err := fmt.Sscanf(reason, "the queen's line %c=%d", &axis, &line); err != nil {
		return false
	}
	if axis == 'x' {
		return line == p.Queen.X && (p.King.X-line)*(p.Target.X-line) < 0
	}
	return line == p.Queen.Y && (p.King.Y-line)*(p.Target.Y-line) < 0
}

func TestKingPathsReplay(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 100_000 {
		n := []int{4, 5, 6, 7, 9, 12, 60}[trial%7]
		square := func() grid.Point { return grid.Point{X: 1 + random.IntN(n), Y: 1 + random.IntN(n)} }
		p := king.Problem{N: n, Queen: square(), King: square(), Target: square()}
		reachable, err := king.SliceBFS(p)
		if err != nil {
			continue
		}
		reason := King(p)
		if path, ok := strings.CutPrefix(reason, "path: "); ok != reachable || ok && replay(p, path) != nil || !ok && !separates(p, reason) {
			t.Fatalf("%v: %s: %v", p, reason, replay(p, path))
		}
	}
}

var term = regexp.MustCompile(`(\d+)×\((-?\d+),(-?\d+)\)`)

func addsUp(q leaper.Query, reason string) bool {
	legs := func(a, b string) []string {
		return slices.Sorted(slices.Values([]string{strings.TrimPrefix(a, "-"), strings.TrimPrefix(b, "-")}))
	}
	number := func(text string) *big.Int { v, _ := new(big.Int).SetString(text, 10); return v }
	x, y := new(big.Int), new(big.Int)
	for _, m := range term.FindAllStringSubmatch(reason, -1) {
		if !slices.Equal(legs(m[2], m[3]), legs(fmt.Sprint(q.P), fmt.Sprint(q.Q))) {
			return false
		}
		x, y = add(x, product(number(m[1]), number(m[2]))), add(y, product(number(m[1]), number(m[3])))
	}
	return x.Cmp(big.NewInt(q.X)) == 0 && y.Cmp(big.NewInt(q.Y)) == 0
}

func TestLeaperCombinationsAddUp(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 20_000 {
		value := func() int64 {
			if trial%2 == 0 {
				return random.Int64N(15) - 7
			}
			return []int64{math.MinInt64, math.MaxInt64, 0, 1, int64(random.Uint64()), 6 * random.Int64N(1e9)}[random.IntN(6)]
		}
		q := leaper.Query{P: value(), Q: value(), X: value(), Y: value()}
		reason := Leaper(q)
		if yes := strings.HasPrefix(reason, "moves: "); yes != leaper.Formula(q) || yes && !addsUp(q, reason) {
			t.Fatalf("%v: %s", q, reason)
		}
	}
}

func TestLeaperReasons(t *testing.T) {
	for q, want := range map[leaper.Query]string{
		{P: 1, Q: 2, X: -1, Y: 2}: "moves: 1×(-1,2)",
		{P: 4, Q: 6, X: 2, Y: 3}:  "every move keeps x and y multiples of gcd(p,q) = 2, and y = 3 is not one",
		{P: 2, Q: 6, X: 2, Y: 4}:  "every move keeps x+y a multiple of 2·gcd(p,q) = 4, and x+y = 6 is not one",
	} {
		if got := Leaper(q); got != want {
			t.Errorf("%v: %s", q, got)
		}
	}
}
