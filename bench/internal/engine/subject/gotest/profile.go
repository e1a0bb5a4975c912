package gotest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/google/pprof/profile"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
)

// loop is the function that calls every benchmark.
const loop = "testing.(*B).runN"

// Profiler returns the subject that profiles a benchmark, which must have been sampled.
func (b *Benchmark) Profiler() *Profiler { return &Profiler{Benchmark: b} }

// A Profiler records a benchmark in runs that are as long as under go test. A profile covers its
// whole process, so the benchmark runs by itself if that is seen to make no difference.
type Profiler struct {
	*Benchmark
	// InOrder is true if the benchmarks before it must run too.
	InOrder bool
}

// Check sets InOrder if the benchmark fails by itself, or gives another result than its latest sample.
func (p *Profiler) Check(ctx context.Context) error {
	// One look may be disturbed.
	const looks = 2
	if !p.Runs() || p.IsFirst() {
		return p.Trouble()
	}
	for range looks {
		alone, err := p.Try(ctx, Trial{Length: p.fullLength()})
		if _, fails := errors.AsType[*subject.Dropped](err); !fails && (err != nil || areAlike(alone.Sample, p.latest)) {
			return err
		}
	}
	p.InOrder = true
	return nil
}

func areAlike(a, b records.Sample) bool {
	// Two runs of one benchmark may differ by this factor on a noisy machine, and so may their b.N.
	const mostNoise = 1.25
	// The runtime now and then allocates for itself, as for a new thread.
	for unit, stray := range map[string]float64{"ns/op": 0, records.UnitBytes: 64 << 10, records.UnitAllocs: 100} {
		// go test rounds its figures.
		if max(a.Value(unit), b.Value(unit)) > mostNoise*min(a.Value(unit), b.Value(unit))+1+stray/float64(b.Iterations) {
			return false
		}
	}
	return true
}

// Profile records the benchmark once.
func (p *Profiler) Profile(ctx context.Context, kind subject.ProfileKind, slot subject.Slot) (subject.Profile, error) {
	if !p.Runs() {
		return subject.Profile{}, p.dropped
	}
	run, baseline, operations, err := recorder{p, kind, slot}.record(ctx)
	if err != nil {
		return subject.Profile{}, err
	}
	data, errData := encoded(run)
	baselineData, errBaseline := encoded(baseline)
	return subject.Profile{Data: data, Baseline: baselineData, Operations: operations, Loop: loop, Code: p.Package.Tree.Code()}, errors.Join(errData, errBaseline)
}

func encoded(p *profile.Profile) ([]byte, error) {
	if p == nil {
		return nil, nil
	}
	var data bytes.Buffer
	err := p.Write(&data)
	return data.Bytes(), err
}

// recorder takes one kind of profile of a benchmark.
type recorder struct {
	*Profiler
	kind subject.ProfileKind
	slot subject.Slot
}

// record returns the profile of a run, one of what that run did besides the benchmark's
// operations if that can be had, and the number of those operations.
func (r recorder) record(ctx context.Context) (run, baseline *profile.Profile, operations int, err error) {
	if r.InOrder {
		return r.recordInOrder(ctx)
	}
	// With 2, a benchmark that loops over b.N is set up twice, as it is in a longer run.
	const fewest = 2
	// A benchmark's own checks may fail in so brief a run. Its set-up then stays in.
	baseline, _, _ = r.byItself(ctx, subject.Benchtime{Count: fewest})
	// A count makes the number of operations exact. But RunParallel then hands them out one
	// by one, which go test does only if it is given a count too.
	full, operations := r.fullLength(), r.latest.Iterations
	if r.kind == subject.Wait {
		// A trace has every wait, and a whole second of them can take 100 MB.
		const part = 4
		operations = max(operations/part, 1)
	}
	run, _, err = r.byItself(ctx, subject.Benchtime{Count: fewest + operations})
	if err == nil && (full.Count > 0 || r.kind != subject.CPU || !mentions(run, "testing.(*B).RunParallel")) {
		return run, baseline, operations, nil
	}
	run, sample, err := r.byItself(ctx, full)
	if err != nil {
		return nil, nil, 0, err
	}
	return run, baseline, withRamp(sample, full, run), nil
}

func (r recorder) byItself(ctx context.Context, length subject.Benchtime) (*profile.Profile, records.Sample, error) {
	tried, err := r.Try(ctx, Trial{Length: length, Args: r.flags(), slot: r.slot})
	if err != nil {
		return nil, tried.Sample, err
	}
	recorded, err := r.read()
	return recorded, tried.Sample, err
}

// recordInOrder runs the package up to the benchmark, with it and without it.
func (r recorder) recordInOrder(ctx context.Context) (run, baseline *profile.Profile, operations int, err error) {
	through := func(b *Benchmark) (*profile.Profile, records.Sample, error) {
		run := NewRun(Plan{Wanted: []*Benchmark{b}, args: r.flags()})
		if err := run.Finish(ctx); err != nil {
			return nil, records.Sample{}, err
		}
		e := run.output.endingOf(b)
		if e == nil || !b.Runs() {
			return nil, records.Sample{}, cmp.Or(b.dropped, &subject.Dropped{Status: records.Skipped, Reason: "a benchmark before it failed"})
		}
		recorded, err := r.read()
		return recorded, e.Sample, err
	}
	run, sample, err := through(r.Benchmark)
	if err != nil {
		return nil, nil, 0, err
	}
	if before := r.before(); len(before) > 0 {
		if baseline, _, err = through(before[len(before)-1]); err != nil {
			return nil, nil, 0, err
		}
		keepAddedBenchmark(run, baseline)
	}
	return run, baseline, withRamp(sample, r.fullLength(), run), nil
}

func (r recorder) file() string { return r.Package.Binary + ".pprof" }

func (r recorder) flags() []string {
	if r.kind == subject.Wait {
		return []string{"-test.trace=" + r.file()}
	}
	flags := []string{"-test." + string(r.kind) + "profile=" + r.file()}
	if r.kind == subject.Memory {
		// Recording every allocation is exact, but slow if there are many.
		const samples, coarsest = 100_000, 512 << 10
		// go test rounds its bytes down.
		rate := min(max((r.latest.Value(records.UnitBytes)+1)*float64(r.latest.Iterations)/samples, 1), coarsest)
		flags = append(flags, fmt.Sprintf("-test.memprofilerate=%.0f", rate))
	}
	return flags
}

func (r recorder) read() (*profile.Profile, error) {
	data, err := os.ReadFile(r.file())
	if err != nil {
		return nil, err
	}
	if r.kind == subject.Wait {
		return waitsOf(bytes.NewReader(data))
	}
	return profile.ParseData(data)
}

func mentions(p *profile.Profile, function string) bool {
	return slices.ContainsFunc(p.Function, func(f *profile.Function) bool { return strings.HasPrefix(f.Name, function) })
}

// withRamp adds to a result's iterations those of the runs before it. Package testing runs
// a loop over b.N 1, 100, 10,000... times until it can tell how often fills the time.
func withRamp(s records.Sample, length subject.Benchtime, p *profile.Profile) int {
	operations := s.Iterations
	if length.Count == 0 && (mentions(p, "testing.(*B).launch") || mentions(p, "testing.(*B).RunParallel")) {
		for n := int64(1); n < int64(s.Iterations); n *= 100 {
			operations += int(n)
		}
	}
	return operations
}

// keepAddedBenchmark drops the samples under every benchmark function but the one that
// costs most beyond the baseline. Taking one from the other would leave their noise.
func keepAddedBenchmark(run, baseline *profile.Profile) {
	column := subject.CostColumn(run)
	added := map[string]int64{}
	for p, sign := range map[*profile.Profile]int64{run: 1, baseline: -1} {
		for _, s := range p.Sample {
			added[benchmarkOf(s)] += sign * s.Value[column]
		}
	}
	delete(added, "")
	if len(added) == 0 {
		return
	}
	kept := slices.MaxFunc(slices.Collect(maps.Keys(added)), func(a, b string) int { return cmp.Compare(added[a], added[b]) })
	for _, p := range []*profile.Profile{run, baseline} {
		p.Sample = slices.DeleteFunc(p.Sample, func(s *profile.Sample) bool { return benchmarkOf(s) != "" && benchmarkOf(s) != kept })
	}
}

// benchmarkOf returns the function that package testing called in a sample's stack, or "".
func benchmarkOf(s *profile.Sample) string {
	callee := ""
	for _, location := range s.Location {
		for _, line := range location.Line {
			if name := line.Function.Name; name == loop || strings.HasPrefix(name, "testing.(*B).RunParallel.") {
				return callee
			}
			callee = line.Function.Name
		}
	}
	return ""
}
