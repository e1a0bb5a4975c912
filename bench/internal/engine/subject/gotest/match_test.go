package gotest

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/subject"
)

func taking(each time.Duration) results.Sample {
	return results.Sample{Iterations: 1, Values: []benchfmt.Value{{Value: float64(each), Unit: unitTime}}}
}

func TestAMatchTakesTheBestWayThatSuitsAllOfItsBenchmarks(t *testing.T) {
	const ms = time.Millisecond
	for want, change := range map[string]func(*Benchmark){
		"short samples on a shared CPU: 1 × 120ms":      func(*Benchmark) {},
		"short samples on a shared CPU: 1 × 200ms":      func(b *Benchmark) { b.pilot.sample = taking(50 * ms) },
		"short samples on a shared CPU: 1 × 400ms":      func(b *Benchmark) { b.discovered = taking(10 * ms) },
		"full-length samples on a shared CPU: 1 × 1s":   func(b *Benchmark) { b.pilot.sample = taking(200 * ms) },
		"full-length samples on a shared CPU: 1 × 50ms": func(b *Benchmark) { b.Package.tree.Flags.Benchtime.Duration = 50 * ms },
		"short samples in turns: 3 × 30ms":              func(b *Benchmark) { b.pilot.limit = makesGarbage },
		"short samples in turns: 1 × 120ms":             func(b *Benchmark) { b.pilot.limit, b.pace = waits, pace{time.Second, 80 * ms} },
		"full-length samples in slices of time: 1 × 1s": func(b *Benchmark) { b.pilot.limit = usesMoreCPU },
		"full-length samples in turns: 1 × 1s":          func(b *Benchmark) { b.pilot.failure = &subject.Dropped{Status: results.Failed} },
		"plain runs of the package: 1 × 1s":             func(b *Benchmark) { b.match.whyInOrder = "it must" },
	} {
		pkg, serial := &Package{tree: &Tree{Flags: &Flags{}}}, pilot{limit: noLimit, sample: taking(ms)}
		m := NewMatch([]*Benchmark{{Package: pkg, pilot: serial}, {Package: pkg, pilot: serial}}, Auto, 120*ms)
		change(m.Benchmarks[1])
		m.Plan()
		if got := fmt.Sprintf("%s: %d × %v", m.Methods[0].How, m.way.turns, m.way.length); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestPairingScalesTheTimeAndItsRateAndNothingElse(t *testing.T) {
	sample, _ := parseResult("BenchmarkA \tprinted 7     100\t 400 ns/op\t 5 MB/s\t 40 ns/item\t NaN x/op\t 8 B/op\t 1 allocs/op")
	s := scaled(sample, 0.25)
	if got := fmt.Sprint(s.Iterations, s.Nanoseconds(), s.Value("MB/s"), s.Value("ns/item"), s.Value("B/op"), len(s.Values)); got != "100 100 20 40 8 5" {
		t.Error(got)
	}
}

func TestErraticShortSamplesAreRejectedWhateverTheWitnessSays(t *testing.T) {
	for odd, rejected := range map[time.Duration]bool{101: false, 300: true} {
		pkg, serial := &Package{tree: &Tree{Flags: &Flags{}}}, pilot{limit: noLimit, sample: taking(100)}
		s := Sampled{Match: NewMatch([]*Benchmark{{Package: pkg, pilot: serial}, {Package: pkg, pilot: serial}}, Auto, time.Second/10)}
		s.Plan()
		steady := slices.Repeat([]results.Sample{taking(100)}, 6)
		s.Samples, s.witness = [][]results.Sample{steady, append(steady[:5:5], taking(odd))}, &witness{samples: steady[:2], pairing: subject.SharedCPU}
		again, err := Review(t.Context(), []Sampled{s}, silently)
		if _, _, short := s.Plan(); err != nil || len(again) == 1 != rejected || short == rejected {
			t.Errorf("with one sample of %v: %v, %+v", odd, err, s.Methods[0])
		}
	}
}
