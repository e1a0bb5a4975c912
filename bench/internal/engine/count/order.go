package count

import (
	"context"
	"maps"
	"math"
	"slices"

	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
)

// differsAlone reports whether a plain run of a benchmark by itself fails, or is far from that after those before it.
// That also shows the work of the runtime, which no count does.
func differsAlone(ctx context.Context, b *gotest.Benchmark) (bool, error) {
	inOrder := b.Discovered().Sample
	// Two brief runs differ by such factors on a busy machine.
	return b.DiffersAlone(ctx, inOrder, subject.Benchtime{Count: inOrder.Iterations}, gotest.Noise{Time: 3, Memory: 1.05})
}

// An audit finds the benchmarks of a package that run other statements after the earlier ones than by themselves.
// Most packages have none, so it sets the count of the whole against the sum of its parts, and halves what differs.
type audit struct {
	benchmarks []*gotest.Benchmark
	iterations int
	growths    map[look]profile
	// dependents has a verdict for each of the benchmarks.
	dependents map[*gotest.Benchmark]bool
}

// A look is one count of a benchmark, by itself or with all before it.
type look struct {
	benchmark *gotest.Benchmark
	inOrder   bool
	number    int
}

// findDependents audits the benchmarks that run with one, and says of each whether it needs those before it.
func findDependents(ctx context.Context, b *gotest.Benchmark) map[*gotest.Benchmark]bool {
	a := audit{growths: map[look]profile{}, dependents: map[*gotest.Benchmark]bool{b: false}}
	for _, other := range b.Package.Benchmarks {
		if other.Runs() && other.Procs() == b.Procs() {
			a.benchmarks, a.dependents[other] = append(a.benchmarks, other), false
		}
	}
	if len(a.benchmarks) > 1 {
		a.iterations = iterationsOf(a.benchmarks[len(a.benchmarks)-1], partBeside, true)
		a.search(ctx, 0, len(a.benchmarks))
	}
	return a.dependents
}

// search marks the dependents among the benchmarks from one index up to another.
func (a audit) search(ctx context.Context, from, to int) {
	differs, err := a.differs(ctx, from, to)
	switch middle := (from + to) / 2; {
	case ctx.Err() != nil:
	case to-from == 1:
		// One that cannot be counted both ways is left to the plain run.
		a.dependents[a.benchmarks[from]] = differs
	case differs || err != nil:
		a.search(ctx, from, middle)
		a.search(ctx, middle, to)
	}
}

// differs counts some benchmarks both ways, for as long as any blocks keep showing a difference.
func (a audit) differs(ctx context.Context, from, to int) (bool, error) {
	// Chance gives a block a steady difference in so many looks about one time in a thousand.
	const looks = 4
	var differences []profile
	for number := range looks {
		signs := map[look]float64{{a.benchmarks[to-1], true, number}: 1}
		if from > 0 {
			signs[look{a.benchmarks[from-1], true, number}] = -1
		}
		for _, b := range a.benchmarks[from:to] {
			signs[look{b, false, number}] = -1
		}
		difference, smallest := profile{}, math.Inf(1)
		for l, sign := range signs {
			p, err := a.growth(ctx, l)
			if err != nil {
				return false, err
			}
			difference.add(p, sign)
			smallest = min(smallest, math.Abs(p.statements()))
		}
		maps.DeleteFunc(difference, mayBeHarness)
		differences = append(differences, difference)
		if steadyStatements(differences) <= stats.CountNoise*smallest {
			return false, nil
		}
	}
	return true, nil
}

func (a audit) growth(ctx context.Context, l look) (p profile, err error) {
	if a.growths[l] == nil {
		a.growths[l], err = growth(ctx, l.benchmark, a.iterations, l.inOrder)
	}
	return a.growths[l], err
}

// steadyStatements counts those of the blocks that differ by much the same in every look.
func steadyStatements(differences []profile) (sum float64) {
	for b := range differences[0] {
		var counts []float64
		for _, p := range differences {
			counts = append(counts, p[b])
		}
		low, high := slices.Min(counts), slices.Max(counts)
		if least := max(low, -high); least > 2*(high-low) {
			sum += least * float64(b.statements)
		}
	}
	return sum
}
