package leaper

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridlab/impl/grid"
	_ "example.com/gridlab/impl/internal/seeded"
)

func expectAll(t rapid.TB, queries []Query, want []bool) {
	for _, c := range Contenders() {
		got, err := c.Answer(queries)
		if err != nil {
			t.Fatalf("%s: %v", c.Name, err)
		}
		for i, q := range queries {
			if got[i] != want[i] {
				t.Fatalf("%s(%v) = %v", c.Name, q, got[i])
			}
		}
	}
}

func TestSamples(t *testing.T) {
	expectAll(t,
		[]Query{{2, 3, 0, 2}, {1, 3, 5, 10}, {2, 1, 3, 3}, {1, 1, 0, 1}, {1, 0, -2, 3}, {1, 2, 1, 2}, {1, 0, 2, 3}, {0, 0, 0, 0}, {0, 0, 0, 1}},
		[]bool{true, false, true, false, true, true, true, true, false})
}

func TestEverySmallQuery(t *testing.T) {
	var queries []Query
	for i := range int64(13 * 13 * 21 * 21) {
		queries = append(queries, Query{i%13 - 6, i/13%13 - 6, i/169%21 - 10, i/169/21 - 10})
	}
	want, err := boxBFSAll(queries)
	if err != nil {
		t.Fatal(err)
	}
	expectAll(t, queries, want)
}

func TestAgreementOnLongerLeaps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := rapid.SliceOfN(rapid.OneOf(rapid.Int64Range(-70, 70), rapid.Int64Range(63, 65)), 4, 4).Draw(t, "query")
		q := Query{v[0], v[1], v[2], v[3]}
		want, _ := BoxBFS(q)
		expectAll(t, []Query{q}, []bool{want})
	})
}

// byBigIntegers is the rule in arithmetic that cannot overflow.
func byBigIntegers(q Query) bool {
	g := new(big.Int).GCD(nil, nil, big.NewInt(q.P), big.NewInt(q.Q))
	if g.Sign() == 0 {
		return q.X == 0 && q.Y == 0
	}
	var odd [4]uint
	for i, v := range []int64{q.P, q.Q, q.X, q.Y} {
		quotient, remainder := new(big.Int).QuoRem(big.NewInt(v), g, new(big.Int))
		if remainder.Sign() != 0 {
			return false
		}
		odd[i] = quotient.Bit(0)
	}
	return odd[0] != odd[1] || odd[2] == odd[3]
}

func expectExact(t rapid.TB, q Query) {
	if want := byBigIntegers(q); Lattice(q) != want || Formula(q) != want || Reachable(q) != want {
		t.Fatalf("%v: lattice %v, formula %v, default %v; want %v", q, Lattice(q), Formula(q), Reachable(q), want)
	}
}

func TestExtremes(t *testing.T) {
	values := []int64{math.MinInt64, math.MinInt64 + 1, math.MinInt64 + 2, -3 << 61, -1 << 62, -1, 0, 1, 2, 3, 7, 1 << 61, 1 << 62, math.MaxInt64 - 1, math.MaxInt64}
	n := len(values)
	for i := range n * n * n * n {
		expectExact(t, Query{values[i%n], values[i/n%n], values[i/n/n%n], values[i/n/n/n]})
	}
}

func TestLargeMultiples(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := rapid.Int64Range(1, math.MaxInt64).Draw(t, "factor")
		v := rapid.SliceOfN(rapid.Int64Range(math.MinInt64/g, math.MaxInt64/g), 4, 4).Draw(t, "multiples")
		expectExact(t, Query{v[0] * g, v[1] * g, v[2] * g, v[3] * g})
	})
}

func TestBoxBFSDeclinesALargeBox(t *testing.T) {
	for _, q := range []Query{{1, 2, 1e9, 0}, {math.MinInt64, 0, 0, 0}, {1, 2, 1<<32 - 21, 1<<32 - 21}, {3000, 1, 0, 0}} {
		if _, err := BoxBFS(q); !errors.Is(err, grid.ErrDeclined) {
			t.Errorf("%v: got %v", q, err)
		}
	}
}

func ExampleReachable() {
	fmt.Println(Reachable(Query{P: 2, Q: 3, X: 0, Y: 2}), Reachable(Query{P: 1, Q: 3, X: 5, Y: 10}))
	// Output: true false
}
