package bisect

import (
	"context"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/sys/checkout"
)

// simulated is a lab with a made-up history, on a machine that drifts and has outliers.
type simulated struct {
	// changes has, for each benchmark, the factor by which each commit that reaches it changes its time.
	changes map[string]map[string]float64
	// isReachedByAll makes every commit reach them, and allocations is the first at which they allocate.
	isReachedByAll bool
	allocations    string
	broken         []string
	commits        map[string]checkout.Commit
	branches       map[string][]checkout.Commit
	// noise is that of one sample, and outliers the share of them that take up to twice as long.
	noise, outliers float64
	random          *rand.Rand
	// swing, if set, makes a step's commit that many times slower and faster in turn, when it is to be confirmed.
	swing float64
	// meddle, if set, may spoil the values of a commit in the answer to question n, or stop the search.
	meddle func(n int, commit string) (factor float64, err error)

	questions, samplings int
	// purpose is that of the latest question.
	purpose Purpose
}

// linear returns the commits 0 to n. A hash is its number, after a prefix.
func (s *simulated) linear(prefix, root string, n int) []checkout.Commit {
	if s.commits == nil {
		s.commits, s.branches = map[string]checkout.Commit{root: {Hash: root}}, map[string][]checkout.Commit{}
	}
	line := []checkout.Commit{s.commits[root]}
	for i := 1; i <= n; i++ {
		c := checkout.Commit{Hash: fmt.Sprint(prefix, i), Parents: []string{line[i-1].Hash}}
		s.commits[c.Hash], line = c, append(line, c)
	}
	return line
}

// merge makes a commit the merge of a branch.
func (s *simulated) merge(commit *checkout.Commit, branch []checkout.Commit) {
	commit.Parents = append(commit.Parents, branch[len(branch)-1].Hash)
	s.commits[commit.Hash], s.branches[commit.Hash] = *commit, branch
}

func (s *simulated) Branches(_ context.Context, merge checkout.Commit, _ string) ([][]checkout.Commit, error) {
	return [][]checkout.Commit{s.branches[merge.Hash]}, nil
}

func (s *simulated) ancestors(commit string) (all []string) {
	for open := []string{commit}; len(open) > 0; open = open[1:] {
		if !slices.Contains(all, open[0]) {
			all, open = append(all, open[0]), append(open, s.commits[open[0]].Parents...)
		}
	}
	return all
}

func (s *simulated) placeOf(c checkout.Commit) int { return len(s.ancestors(c.Hash)) - 1 }

// stateOf returns a benchmark's true values at a commit, and what tells its version.
func (s *simulated) stateOf(benchmark, commit string) (time, allocations float64, version string) {
	time = 1
	for _, c := range s.ancestors(commit) {
		if factor, reaches := s.changes[benchmark][c]; reaches {
			time, version = time*factor, version+" "+c
		}
		if c == s.allocations {
			allocations, version = 1, version+" "+c
		}
	}
	if s.isReachedByAll {
		version = commit
	}
	return time, allocations, version
}

func (s *simulated) Measure(_ context.Context, q Question) (a Answer, err error) {
	s.questions, s.purpose = s.questions+1, q.Purpose
	names := q.Benchmarks
	for _, name := range slices.Sorted(maps.Keys(s.changes)) {
		if len(q.Benchmarks) == 0 {
			names = append(names, records.Name{Package: "p", Benchmark: name})
		}
	}
	commits := slices.DeleteFunc(slices.Clone(q.Commits), func(c string) bool { return slices.Contains(s.broken, c) })
	for _, c := range q.Commits {
		if slices.Contains(s.broken, c) {
			a.Skips = append(a.Skips, Skip{Commit: c, Name: records.Name{Package: "p"}, Reason: "it is broken"})
		}
	}
	for _, name := range names {
		row, before := Row{Name: name}, "none"
		for _, c := range commits {
			if _, _, version := s.stateOf(name.Benchmark, c); version != before {
				row.Versions, before = append(row.Versions, Version{}), version
			}
			last := &row.Versions[len(row.Versions)-1]
			last.Commits = append(last.Commits, c)
		}
		if len(row.Versions) > 2 || len(row.Versions) == 2 && q.Purpose != Split {
			if err := s.sample(q, row); err != nil {
				return Answer{}, err
			}
		}
		a.Rows = append(a.Rows, row)
	}
	return a, nil
}

// sample takes as many rounds as the time that a real lab gives has room for.
func (s *simulated) sample(q Question, row Row) error {
	most, speed := map[bool]int{false: 33, true: 100}[q.Purpose == Confirm], 1.0
	var times, allocations []float64
	s.samplings++
	for i, v := range row.Versions {
		time, count, _ := s.stateOf(row.Benchmark, v.Commits[0])
		if s.meddle != nil {
			factor, err := s.meddle(s.questions, v.Commits[0])
			if time *= factor; err != nil {
				return err
			}
		}
		times, allocations, row.Versions[i].Values = append(times, time), append(allocations, count), map[string][]float64{}
	}
	for round := 0; round < most && !q.Enough(row); round++ {
		for _, i := range s.random.Perm(len(times)) {
			speed *= math.Exp(s.noise / 2 * s.random.NormFloat64())
			time, values := times[i]*speed*math.Exp(s.noise*s.random.NormFloat64()), row.Versions[i].Values
			if s.random.Float64() < s.outliers {
				time *= 1 + s.random.Float64()
			}
			if s.swing > 0 && q.Purpose == Confirm && i == 1 {
				time *= math.Pow(s.swing, float64(2*(round%2)-1))
			}
			values[records.UnitTime], values[records.UnitAllocs] = append(values[records.UnitTime], time), append(values[records.UnitAllocs], allocations[i])
		}
	}
	return nil
}

// summary gives the steps, and the ranges that have none.
func summary(f Findings) string {
	var parts []string
	for _, s := range f.Steps {
		text := fmt.Sprintf("%s %s..%s ×%.1f", strings.TrimSuffix(s.Benchmark+" "+s.Series.Unit, " "+records.UnitTime), s.Parent, s.Commit, s.Change.Ratio)
		if s.Merge != nil {
			text += " by " + s.Merge.Hash
		}
		parts = append(parts, text)
	}
	for _, r := range f.Unplaced {
		if r.Suspect != nil {
			parts = append(parts, fmt.Sprintf("%s perhaps at %s", r.Benchmark, r.Suspect))
		} else {
			parts = append(parts, fmt.Sprintf("%s spread over %s..%s", r.Benchmark, r.From, r.To))
		}
	}
	for _, r := range f.Left {
		parts = append(parts, fmt.Sprintf("%s left %s..%s", r.Benchmark, r.From, r.To))
	}
	return strings.Join(parts, "; ")
}
