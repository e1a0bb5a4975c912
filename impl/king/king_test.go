package king_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridlab/impl/grid"
	_ "example.com/gridlab/impl/internal/seeded"
	"example.com/gridlab/impl/king"
)

func problem(n, qx, qy, kx, ky, tx, ty int) king.Problem {
	return king.Problem{N: n, Queen: grid.Point{X: qx, Y: qy}, King: grid.Point{X: kx, Y: ky}, Target: grid.Point{X: tx, Y: ty}}
}

var withDefault = append(king.Contenders(), king.Contender{Name: "CanEscape", CanEscape: king.CanEscape})

func expectAll(t rapid.TB, p king.Problem, want bool) {
	for _, c := range withDefault {
		if got, err := c.CanEscape(p); err != nil || got != want {
			t.Fatalf("%s(%v) = %v, %v; want %v", c.Name, p, got, err, want)
		}
	}
}

func expectAgreement(t rapid.TB, p king.Problem) {
	want, _ := king.SliceBFS(p)
	expectAll(t, p, want)
}

func TestSamples(t *testing.T) {
	expectAll(t, problem(8, 4, 4, 1, 3, 3, 1), true)
	expectAll(t, problem(8, 4, 4, 2, 3, 1, 6), false)
	expectAll(t, problem(8, 3, 5, 1, 2, 6, 1), false)
}

func TestEveryLegalBoardUpToEight(t *testing.T) {
	legal := 0
	for n := 1; n <= 8; n++ {
		for i := range n * n * n * n * n * n {
			digit := func() int { d := i%n + 1; i /= n; return d }
			if p := problem(n, digit(), digit(), digit(), digit(), digit(), digit()); p.Validate() == nil {
				expectAgreement(t, p)
				legal++
			}
		}
	}
	if legal < 100_000 {
		t.Errorf("only %d boards were legal", legal)
	}
}

func TestAgreementAroundWordSizes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.SampledFrom([]int{62, 63, 64, 65, 66, 127, 128, 129, 255, 256, 257}).Draw(t, "n")
		square := rapid.Custom(func(t *rapid.T) grid.Point {
			return grid.Point{X: rapid.IntRange(1, n).Draw(t, "x"), Y: rapid.IntRange(1, n).Draw(t, "y")}
		})
		p := king.Problem{N: n, Queen: square.Draw(t, "queen")}
		safe := square.Filter(func(s grid.Point) bool { return !p.Attacks(s) })
		p.King, p.Target = safe.Draw(t, "king"), safe.Draw(t, "target")
		expectAgreement(t, p)
	})
}

func TestBadProblemsAreRefused(t *testing.T) {
	for cause, p := range map[string]king.Problem{
		"king (5,1) is in check":   problem(8, 2, 4, 5, 1, 1, 1),
		"target (7,4) is in check": problem(8, 2, 4, 1, 1, 7, 4),
		"king (2,4) is in check":   problem(8, 2, 4, 2, 4, 1, 1),
		"queen (0,4) is off":       problem(8, 0, 4, 1, 1, 1, 1),
		"target (9,1) is off":      problem(8, 2, 4, 1, 1, 9, 1),
		"off the -1×-1 board":      problem(-1, 2, 4, 1, 1, 1, 1),
	} {
		for _, c := range withDefault {
			_, err := c.CanEscape(p)
			if err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%s(%v): got %v, want %q", c.Name, p, err, cause)
			}
			if check := strings.Contains(cause, "check"); errors.Is(err, king.ErrInCheck) != check || errors.Is(err, king.ErrOffBoard) == check {
				t.Errorf("%s(%v): %v wraps the wrong error", c.Name, p, err)
			}
		}
	}
}

func TestOnlyAnalyticTakesAHugeBoard(t *testing.T) {
	p := problem(math.MaxInt, 2, 2, 3, 4, math.MaxInt, 3)
	for _, c := range withDefault {
		got, err := c.CanEscape(p)
		if analytic := c.Name == "analytic" || c.Name == "CanEscape"; got != analytic || errors.Is(err, grid.ErrDeclined) == analytic {
			t.Errorf("%s = %v, %v", c.Name, got, err)
		}
	}
}

func ExampleCanEscape() {
	fmt.Println(king.CanEscape(king.Problem{
		N: 8, Queen: grid.Point{X: 4, Y: 4}, King: grid.Point{X: 1, Y: 3}, Target: grid.Point{X: 3, Y: 1},
	}))
	// Output: true <nil>
}
