package records

import "strings"

// A Crossing says how a sample mixes the two sides, for a benchmark that changed along with the code.
// It is empty if the sample has its side's own code and tests. A new side's file has the others.
type Crossing string

// The crossings.
const (
	// OldCode is the old code under the new tests, and OldTests the new code under the old tests.
	OldCode  Crossing = "old-code"
	OldTests Crossing = "old-tests"
)

// crossingKey is the configuration key of a Crossing. It keeps benchstat from pooling such samples with the others.
const crossingKey = "gridlab-crossed"

// Changed is a benchmark that is not the same on both sides.
type Changed struct {
	Name
	// OnlyTests is true if the change to the code cannot reach it.
	OnlyTests bool `json:"only_tests,omitempty"`
}

// Includes reports whether other is this benchmark, or one of its sub-benchmarks. A benchmark that
// fails at once has no GOMAXPROCS suffix yet, so this one may lack that.
func (n Name) Includes(other Name) bool {
	return n.Package == other.Package &&
		(other.Benchmark == n.Benchmark || WithoutProcs(other.Benchmark) == n.Benchmark || strings.HasPrefix(other.Benchmark, n.Benchmark+"/"))
}
