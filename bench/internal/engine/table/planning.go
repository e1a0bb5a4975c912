package table

import (
	"errors"
	"fmt"
	"slices"

	"example.com/gridlab/bench/internal/engine/records"
)

// Rivals groups names by the case that they are contenders on, and returns their indexes.
func Rivals(names []records.Name, scheme Scheme) ([][]int, error) {
	r := &Ranking{File: &records.File{}, Scheme: scheme}
	for _, name := range names {
		r.File.Benchmarks = append(r.File.Benchmarks, &records.Benchmark{Package: name.Package, Name: name.Benchmark})
	}
	index, err := newIndex(r)
	if err != nil {
		return nil, err
	}
	places := map[*Cell]int{}
	for i, b := range r.File.Benchmarks {
		places[index.add(b)] = i
	}
	groups := make([][]int, len(r.Rows))
	for i, row := range r.Rows {
		for _, cell := range row.Cells {
			groups[i] = append(groups[i], places[cell])
		}
	}
	return groups, nil
}

// NoRivals returns the error for benchmarks of which no two are rivals in this scheme.
func (s Scheme) NoRivals() error {
	if s.LastPart {
		return errors.New("no two benchmarks differ only in the last part of their names, other than in the size of their input, so there is nothing to rank; --col names another key")
	}
	return fmt.Errorf("no two benchmarks differ only in %s, so there is nothing to rank; --col names a key such as /algo, .name or .last", s.Contender)
}

// ExpectRivals fails if no case has two contenders.
func (r *Ranking) ExpectRivals() error {
	if slices.ContainsFunc(r.Rows, func(row *Row) bool { return len(row.Cells) > 1 }) {
		return nil
	}
	return r.Scheme.NoRivals()
}
