package bisect

import (
	"context"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/sys/checkout"
)

// Lab knows a repository, and measures its commits.
type Lab interface {
	Measure(ctx context.Context, q Question) (Answer, error)
	// Branches returns what a merge joined to one of its parents: for each other parent, the
	// commits from their fork to that.
	Branches(ctx context.Context, merge checkout.Commit, parent string) ([][]checkout.Commit, error)
}

// Purpose is what a question is for.
type Purpose string

// The purposes.
const (
	// List asks only for the names of the benchmarks that one commit has.
	List   Purpose = "list"
	Survey Purpose = "survey"
	// Split knows already that the first and the last commit differ, so two versions need no samples.
	// It only steers the search, so its samples alone may be shorter than those of go test.
	Split Purpose = "split"
	// Confirm may take longer.
	Confirm Purpose = "confirm"
)

// Question asks for paired samples of some commits.
type Question struct {
	Purpose Purpose `json:"purpose"`
	// Commits are hashes, the oldest first.
	Commits []string `json:"commits"`
	// Benchmarks, if there are none, stands for all that differ between the commits.
	Benchmarks []records.Name `json:"benchmarks,omitempty"`
	// Enough reports whether a row needs no more rounds. It does not look at the versions' commits.
	Enough func(Row) bool `json:"-"`
	// Doing tells the user what the question is for.
	Doing string `json:"-"`
}

// Answer has a row for each benchmark, and says which commits those had to leave out.
type Answer struct {
	Rows  []Row                    `json:"rows"`
	Skips []Skip                   `json:"skips,omitempty"`
	Units []*benchfmt.UnitMetadata `json:"units,omitempty"`
	Notes []string                 `json:"notes,omitempty"`
}

// Row is one benchmark over the commits of a question.
type Row struct {
	records.Name
	Versions []Version `json:"versions"`
	// Method says how it was measured, if it was.
	Method *records.Method `json:"method,omitempty"`
	// IsInOrder is true if other benchmarks ran before it.
	IsInOrder bool `json:"in_order,omitempty"`

	// isBrief is true if it answered a [Split].
	isBrief bool
}

// Version is commits in a row between which no change can reach the benchmark.
type Version struct {
	Commits []string `json:"commits"`
	// Values has one from each round, by units such as sec/op. It is empty if the row was not sampled.
	Values map[string][]float64 `json:"values,omitempty"`
	Tests  Tests                `json:"tests,omitempty"`
	// Crossed is set if its benchmark is not that of the version before it.
	Crossed *Crossed `json:"crossed,omitempty"`
}

// Crossed has the values of two versions under each other's tests, as far as those ran.
type Crossed struct {
	// From is the last commit of the earlier version.
	From     string               `json:"from"`
	OldCode  map[string][]float64 `json:"old_code,omitempty"`
	OldTests map[string][]float64 `json:"old_tests,omitempty"`
}

// Tests says whose benchmark code a version ran. It is empty if it was free to run its own.
type Tests string

// The other kinds of tests.
const (
	// Borrowed tests are those of the last commit.
	Borrowed Tests = "borrowed"
	// Own tests are run where the last commit's were asked for, but do not run.
	Own Tests = "own"
)

// Skip is a commit that is of no use to a benchmark.
type Skip struct {
	Commit string `json:"commit"`
	// Name has no benchmark if the package does not build, and no package if nothing does.
	records.Name
	Reason string `json:"reason"`
}

// IsBroken reports whether the commit does not build.
func (s Skip) IsBroken() bool { return s.Benchmark == "" }
