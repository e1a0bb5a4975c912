// Package check judges answers to Knights (Codeforces 1067C).
package check

import (
	"context"
	"fmt"
	"slices"

	"example.com/gridlab/bench/internal/gridfile"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/seed"
)

// MaxCoordinate is the judge's limit on the magnitude of a coordinate.
const MaxCoordinate = 1_000_000_000

// Verdict is what the judge says of an answer.
type Verdict struct {
	// Fault is why the answer is wrong, or "".
	Fault string
	// Cells is the size of the closure, or 0 if the answer failed before that.
	Cells int64
}

// Knights judges the count, the range, repeats and then the closure.
func Knights(ctx context.Context, n int, answer []grid.Point, opts closure.Options) (Verdict, error) {
	if len(answer) != n {
		return Verdict{Fault: fmt.Sprintf("the count of knights is %d, and must be exactly %d", len(answer), n)}, nil
	}
	for _, p := range answer {
		if max(p.X, p.Y) > MaxCoordinate || min(p.X, p.Y) < -MaxCoordinate {
			return Verdict{Fault: fmt.Sprintf("the knight %v is out of range: the limit is ±%d", p, MaxCoordinate)}, nil
		}
	}
	if distinct, repeat := gridfile.Distinct(slices.Clone(answer)); len(distinct) < n {
		return Verdict{Fault: fmt.Sprintf("the knight %v is a duplicate", repeat)}, nil
	}
	set, err := closure.Grow(ctx, answer, opts)
	if err != nil {
		return Verdict{}, err
	}
	v := Verdict{Cells: set.Count()}
	if v.Cells < seed.Required(n) {
		v.Fault = fmt.Sprintf("the closure has %d cells, and ⌊n²/10⌋ = %d are required", v.Cells, seed.Required(n))
	}
	return v, nil
}

// Cells returns the size of the closure of a construction.
func Cells(ctx context.Context, construct func(int) ([]grid.Point, error), n int) (int64, error) {
	seeds, err := construct(n)
	if err != nil {
		return 0, err
	}
	set, err := closure.Grow(ctx, seeds, closure.Options{})
	if err != nil {
		return 0, err
	}
	return set.Count(), nil
}

// ShareOfRecord sets a closure against the best known, in words. The share is
// rounded down, so that 100% always means that the record was met.
func ShareOfRecord(ctx context.Context, n int, cells int64) (string, error) {
	// A record keeps its lead over n²/6 as its arms grow by twelve seeds, so a smaller
	// closure gives the size of a larger one.
	const largestComputed, period = 1000, 12
	computed := n - max(n-largestComputed+period-1, 0)/period*period
	record, err := Cells(ctx, seed.Best, computed)
	if err != nil {
		return "", err
	}
	record += (int64(n)*int64(n) - int64(computed*computed)) / 6
	text := fmt.Sprintf("%.2f%% of the record, %d", float64(10_000*cells/record)/100, record)
	if cells > record {
		text += ": a new record"
	}
	return text, nil
}
