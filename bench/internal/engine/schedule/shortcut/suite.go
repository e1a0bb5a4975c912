// Package shortcut decides how a user's benchmarks are sampled.
//
// The truth is what go test -bench gives: every chosen benchmark of the package in order,
// at full length, with the machine to itself. That is slow and noisy, so a [Match] of
// benchmarks is sampled with up to three shortcuts:
//
//   - each benchmark runs by itself, without those before it;
//   - it runs for a short time;
//   - it is paired with its rivals, on a shared CPU or in slices of time.
//
// A benchmark's Check is a pilot run, which shows whether it can be paired, and a trial of
// the shared CPU. After the samples, [Suite.Review] takes a witness: one round in order and at
// full length. A match that disagrees with it, or that fails under a shortcut, gives that
// shortcut up and is sampled again. The last resort is the plain way, and only there does a
// failure count.
package shortcut

import (
	"context"
	"errors"
	"slices"
	"time"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/sys/progress"
)

// Method is a flag's value: which shortcuts may be tried.
type Method string

// The methods.
const (
	Auto Method = "auto"
	// InTurns never pairs more tightly, as on a system that cannot.
	InTurns Method = "turns"
	Plain   Method = "plain"
)

// Set parses a flag's value.
func (m *Method) Set(text string) error {
	if !slices.Contains([]Method{Auto, InTurns, Plain}, Method(text)) {
		return errors.New("want auto, turns or plain")
	}
	*m = Method(text)
	return nil
}

func (m Method) String() string { return string(m) }

// Type names the value in a flag's usage.
func (Method) Type() string { return "method" }

// Suite is the matches of one run.
type Suite struct {
	method Method
	// usual is how long a short sample should take.
	usual   time.Duration
	meter   *progress.Meter
	members map[*gotest.Benchmark]*Member
	// awaited has the members whose samples in this round are to come from a run in order.
	awaited []*Member
}

// NewSuite returns a suite in which a short sample is to take the usual time.
func NewSuite(method Method, usual time.Duration, meter *progress.Meter) *Suite {
	return &Suite{method: method, usual: usual, meter: meter, members: map[*gotest.Benchmark]*Member{}}
}

// Has reports whether a benchmark is in a match.
func (s *Suite) Has(b *gotest.Benchmark) bool { return s.members[b] != nil }

// BeginRound is told which members a round samples. After the first, it links their packages
// anew, so that the luck of a layout is noise which the intervals include.
func (s *Suite) BeginRound(ctx context.Context, round int, subjects []subject.Subject) error {
	var members []*Member
	s.awaited = nil
	for _, one := range subjects {
		m := one.(*Member)
		if m.pending, members = nil, append(members, m); m.match.way.inOrder {
			s.awaited = append(s.awaited, m)
		}
	}
	if round == 0 {
		return nil
	}
	return relink(ctx, members)
}

func relink(ctx context.Context, members []*Member) error {
	var packages []*build.Package
	for _, m := range members {
		if p := m.Package.Package; m.Runs() && !slices.Contains(packages, p) {
			packages = append(packages, p)
		}
	}
	return build.Relink(ctx, packages)
}
