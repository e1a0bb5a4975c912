package ranking

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/stats"
)

// Rivals groups names by the case that they are contenders on, and returns their indexes.
func Rivals(names []results.Name, scheme Scheme) ([][]int, error) {
	r := &Report{File: &results.File{}, Scheme: scheme}
	for _, name := range names {
		r.File.Benchmarks = append(r.File.Benchmarks, &results.Benchmark{Package: name.Package, Name: name.Benchmark})
	}
	index, err := newIndex(r)
	if err != nil {
		return nil, err
	}
	places := map[*Row]int{}
	for i, b := range r.File.Benchmarks {
		places[index.row(b)] = i
	}
	var groups [][]int
	for _, problem := range r.Problems {
		for _, c := range problem.Cases {
			var group []int
			for _, row := range c.Rows {
				group = append(group, places[row])
			}
			groups = append(groups, group)
		}
	}
	return groups, nil
}

// NoRivals returns the error for benchmarks of which no two are rivals in this scheme.
func (s Scheme) NoRivals() error {
	if s.LastPart {
		return errors.New("no two benchmarks differ only in the last part of their names, so there is nothing to rank; --col names another key")
	}
	return fmt.Errorf("no two benchmarks differ only in %s, so there is nothing to rank; --col names a key such as /algo, .name or .last", s.Contender)
}

// ExpectRivals fails if no case has two contenders.
func (r *Report) ExpectRivals() error {
	for _, problem := range r.Problems {
		if slices.ContainsFunc(problem.Cases, func(c *Case) bool { return len(c.Rows) > 1 }) {
			return nil
		}
	}
	return r.Scheme.NoRivals()
}

// Settled reports whether more rounds could hardly change how the contenders of a case
// stand to its fastest. The whole report compares so many pairs.
func Settled(contenders [][]results.Sample, pairs int) bool {
	// A benchmark that has no rival needs only enough for the interval of its median.
	const enough = 6
	if len(contenders[0]) < enough {
		return false
	}
	var times [][]float64
	for _, samples := range contenders {
		times = append(times, results.Series(samples, "ns/op"))
	}
	fastest := slices.MinFunc(times, func(a, b []float64) int { return cmp.Compare(stats.Summarise(a).Center, stats.Summarise(b).Center) })
	return len(times) == 1 || !slices.ContainsFunc(times, func(rival []float64) bool {
		return !stats.Compare(fastest, rival, true).Settled(stats.DefaultThreshold, pairs)
	})
}
