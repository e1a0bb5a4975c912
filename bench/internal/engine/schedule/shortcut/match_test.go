package shortcut

import (
	"cmp"
	"fmt"
	"slices"
	"testing"
	"time"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/sys/progress"
)

func taking(each time.Duration) records.Sample {
	return records.Sample{Iterations: 1, Values: []benchfmt.Value{{Value: float64(each), Unit: "ns/op"}}}
}

// serialMatch is of two benchmarks in one package, whose pilots saw nothing amiss.
func serialMatch(usual, iteration time.Duration) *Match {
	pkg := &gotest.Package{Package: &build.Package{Tree: &build.Tree{}}}
	m := NewSuite(Auto, usual, progress.Silent()).Add(&gotest.Benchmark{Package: pkg}, &gotest.Benchmark{Package: pkg})
	for _, b := range m.Members {
		b.pilot = gotest.Pilot{Limit: gotest.NoLimit, Iteration: iteration}
	}
	return m
}

func TestAMatchTakesTheBestWayThatSuitsAllOfItsBenchmarks(t *testing.T) {
	const ms = time.Millisecond
	for want, change := range map[string]func(*Member){
		"short samples on a shared CPU: 1 × 120ms":      func(*Member) {},
		"short samples on a shared CPU: 1 × 200ms":      func(b *Member) { b.pilot.Iteration = 50 * ms },
		"short samples on a shared CPU: 1 × 400ms":      func(b *Member) { b.pilot.TimedSetUp = 8 * ms },
		"full-length samples on a shared CPU: 1 × 1s":   func(b *Member) { b.pilot.Iteration = 200 * ms },
		"full-length samples on a shared CPU: 1 × 50ms": func(b *Member) { b.Package.Tree.Flags.Benchtime.Duration = 50 * ms },
		"short samples in turns: 3 × 30ms":              func(b *Member) { b.pilot.Limit = gotest.MakesGarbage },
		"short samples in turns: 1 × 120ms":             func(b *Member) { b.pilot.Limit, b.pilot.Untimed = gotest.Limit{}, time.Second },
		"full-length samples in slices of time: 1 × 1s": func(b *Member) { b.pilot.Limit = gotest.UsesMoreCPU },
		"full-length samples in turns: 1 × 1s":          func(b *Member) { b.pilot.Failure = &subject.Dropped{Status: records.Failed} },
		"plain runs of the package: 1 × 1s":             func(b *Member) { b.match.whyInOrder = "it must" },
	} {
		m := serialMatch(120*ms, ms)
		change(m.Members[1])
		m.Plan()
		if got := fmt.Sprintf("%s: %d × %v", m.Members[0].Method.How, m.way.turns, cmp.Or(m.way.length, m.Members[0].FullLength())); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestErraticShortSamplesAreRejectedWhateverTheWitnessSays(t *testing.T) {
	for odd, rejected := range map[time.Duration]bool{101: false, 300: true} {
		m := serialMatch(time.Second/10, 100)
		m.Plan()
		steady := slices.Repeat([]records.Sample{taking(100)}, 6)
		m.Samples, m.witness = [][]records.Sample{steady, append(steady[:5:5], taking(odd))}, &gotest.Round{Samples: steady[:2], Pairing: subject.SharedCPU}
		again, err := m.suite.Review(t.Context(), []*Match{m})
		if _, _, short := m.Plan(); err != nil || len(again) == 1 != rejected || short == rejected {
			t.Errorf("with one sample of %v: %v, %+v", odd, err, m.Members[0].Method)
		}
	}
}

func TestOnlyAMatchThatAWitnessWillCheckHasNeighbours(t *testing.T) {
	for name, change := range map[string]func(*Member){
		"":                        func(*Member) {},
		"it writes in its tree":   func(b *Member) { b.pilot.WritesInTree = true },
		"it wants a second CPU":   func(b *Member) { b.pilot.Limit = gotest.MakesGarbage },
		"a witness has been used": func(b *Member) { b.match.witness = &gotest.Round{} },
	} {
		m := serialMatch(time.Second/10, 100)
		change(m.Members[1])
		if m.Plan(); m.AllowsNeighbours() != (name == "") {
			t.Errorf("%q: %v", name, m.AllowsNeighbours())
		}
	}
}
