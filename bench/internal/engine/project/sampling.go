package project

import (
	"cmp"
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/rounds"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
)

// Unless the user says otherwise, the benchmarks share suiteTime, and each gets from
// leastTime to DefaultFor of it.
const (
	DefaultFor = 10 * time.Second
	leastTime  = 2 * time.Second
	suiteTime  = 115 * time.Second
	// fullLengthFactor is how many times as long a benchmark gets if its samples cannot be short.
	fullLengthFactor = 3
)

// sampling is a plan that is being made for a user's benchmarks.
type sampling struct {
	rounds.Plan
	project *Project
	// each is the time for the short samples of one benchmark.
	each time.Duration
	// matches are indexed as the plan's heats are.
	matches map[int]*gotest.Match
}

// newSampling starts a plan for so many benchmarks.
func (p *Project) newSampling(benchmarks int) *sampling {
	// Each round costs a link, so they are not too short.
	const usualRound, fewest, most = 300 * time.Millisecond, 10, 100
	s := &sampling{project: p, matches: map[int]*gotest.Match{}}
	s.each = cmp.Or(p.For, min(max(suiteTime/time.Duration(max(benchmarks, 1)), leastTime), DefaultFor))
	s.Plan = rounds.Plan{
		Rounds: cmp.Or(p.Rounds, min(max(int(s.each/usualRound), fewest), most)),
		Random: rand.New(rand.NewPCG(rand.Uint64(), 0)), Prepare: s.prepare, Review: s.review,
	}
	return s
}

// usualLength lets two short samples, and the start of their processes, fill a round.
func (s *sampling) usualLength() time.Duration {
	const timedShare = 0.85
	return time.Duration(timedShare * float64(s.each) / float64(2*s.Rounds))
}

func (s *sampling) newRun(command string) results.Run {
	run := results.NewRun(command)
	run.Machine.Commit, run.Rounds, run.Benchtime = "", s.Rounds, s.project.Flags.FullLength().String()
	return run
}

// add sets entrants, whose subjects are benchmarks, against each other.
func (s *sampling) add(entrants ...*rounds.Entrant) *gotest.Match {
	var benchmarks []*gotest.Benchmark
	for _, e := range entrants {
		benchmarks = append(benchmarks, e.Subject.(*gotest.Benchmark))
	}
	m := gotest.NewMatch(benchmarks, s.project.Method, s.usualLength())
	for i, e := range entrants {
		e.Folder.Run.Methods = append(e.Folder.Run.Methods, m.Methods[i])
	}
	pace := func() rounds.Pace {
		pairing, turns, short := m.Plan()
		return rounds.Pace{Pairing: pairing, Turns: turns, Budget: s.budget(short) * time.Duration(max(len(entrants), 2)) / 2}
	}
	s.matches[len(s.Heats)] = m
	s.Heats = append(s.Heats, rounds.Heat{Title: strings.TrimPrefix(benchmarks[0].Function(), "Benchmark"), Entrants: entrants, Pace: pace})
	return m
}

// budget returns the time for a pair of benchmarks, or 0 for no limit.
func (s *sampling) budget(short bool) time.Duration {
	switch p := s.project; {
	case p.Rounds > 0:
		return 0
	case short:
		return s.each
	case p.Flags.Benchtime != subject.Benchtime{}:
		return cmp.Or(p.For, DefaultFor)
	default:
		return fullLengthFactor * cmp.Or(p.For, DefaultFor)
	}
}

// addIdle puts benchmarks that failed or skipped into the run, only so that it records them.
func (s *sampling) addIdle(benchmarks []*gotest.Benchmark, folder *results.Folder) {
	for _, b := range benchmarks {
		s.Heats = append(s.Heats, rounds.Heat{Entrants: []*rounds.Entrant{{Subject: b, Folder: folder}}})
	}
}

// prepare links the packages anew for every round, so that the luck of a layout is noise
// that the intervals include.
func (s *sampling) prepare(ctx context.Context, round int, subjects []subject.Subject) error {
	sampled := map[*gotest.Package][]*gotest.Benchmark{}
	for _, one := range subjects {
		if b := one.(*gotest.Benchmark); b.Runs() {
			sampled[b.Package] = append(sampled[b.Package], b)
		}
	}
	for pkg, benchmarks := range sampled {
		pkg.BeginRound(benchmarks)
	}
	return s.project.link(ctx, round, "", slices.Collect(maps.Keys(sampled)))
}

func (s *sampling) review(ctx context.Context, samples map[int][][]results.Sample) (again []int, err error) {
	var sampled []gotest.Sampled
	heats := map[*gotest.Match]int{}
	for _, heat := range slices.Sorted(maps.Keys(samples)) {
		if m := s.matches[heat]; m != nil {
			heats[m], sampled = heat, append(sampled, gotest.Sampled{Match: m, Samples: samples[heat]})
		}
	}
	rejected, err := gotest.Review(ctx, sampled, s.project.meter.During)
	for _, m := range rejected {
		again = append(again, heats[m])
	}
	return again, err
}

// unitsOf gathers what the Unit lines of the benchmarks' packages say. The first word stands.
func unitsOf(benchmarks []*gotest.Benchmark) benchfmt.UnitMetadataMap {
	units := benchfmt.UnitMetadataMap{}
	for _, b := range slices.Backward(benchmarks) {
		maps.Copy(units, b.Package.Units)
	}
	return units
}
