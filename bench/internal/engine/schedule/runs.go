package schedule

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/sys/proc"
)

// runs are the test binaries of one round. Each starts when a row first needs it.
type runs struct {
	method Method
	of     map[*BenchmarkCell]*gotest.Run
	rowOf  map[*gotest.Benchmark]*BenchmarkRow
	// isolations has a limit for each package, by its import path.
	isolations map[string]gotest.Limit
	// pairings says how each row was taken so far. spoiled has those that a suspension fell into.
	pairings map[*BenchmarkRow]subject.Pairing
	spoiled  map[*BenchmarkRow]bool
}

// limit returns the tightest pairing that a row allows in this round, by all that is known.
func (r *runs) limit(row *BenchmarkRow) gotest.Limit {
	limit := r.method.limit(row)
	for _, c := range row.live() {
		limit = limit.Or(r.isolations[c.Subject.Package.Row])
	}
	return limit
}

// sample runs the sides until each has passed its cell of a row. It returns no samples if they
// turn out not to suit the pairing that they had. The next round then has a looser one.
func (r *runs) sample(ctx context.Context, row *BenchmarkRow) (map[*BenchmarkCell]records.Sample, error) {
	for behind := r.behind(row); len(behind) > 0; behind = r.behind(row) {
		r.advance(ctx, behind)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if at := behind[0].At(); len(at) > 0 {
			r.step(behind[0], r.rowOf[at[0]])
		}
	}
	pairing, allowed := r.pairings[row], r.limit(row).Pairing
	// Only a run in step is watched, and even its turns are wrong for a benchmark that must run alone.
	if ctx.Err() != nil || r.spoiled[row] || allowed < min(pairing, subject.Slices) {
		return nil, ctx.Err()
	}
	samples := map[*BenchmarkCell]records.Sample{}
	for _, c := range row.live() {
		if r.of[c] == nil {
			continue
		}
		sample, isTaken := r.of[c].Sample(c.Subject, min(pairing, allowed))
		if !isTaken {
			return nil, nil
		}
		samples[c] = sample
	}
	return samples, nil
}

// behind returns the runs that have yet to pass their cells of a row.
func (r *runs) behind(row *BenchmarkRow) (behind []*gotest.Run) {
	for _, c := range row.live() {
		if run := r.of[c]; run != nil && run.Awaits(c.Subject) && !slices.Contains(behind, run) {
			behind = append(behind, run)
		}
	}
	return behind
}

// advance takes each run to its next wanted benchmark, or through to its end if it is not in step.
// What a run in step does on the way is not timed, so those go at once.
func (r *runs) advance(ctx context.Context, all []*gotest.Run) {
	var atOnce []*gotest.Run
	subject.InTurns(rand.Perm(len(all)), func(i int, _ subject.Slot) {
		switch run := all[i]; {
		case !run.InStep:
			r.unlessSuspended(run.Wanted, func() { run.Advance(ctx) })
		case r.method == InTurns:
			run.Advance(ctx)
		default:
			atOnce = append(atOnce, run)
		}
	})
	var advancing sync.WaitGroup
	for _, run := range atOnce {
		advancing.Go(func() { run.Advance(ctx) })
	}
	advancing.Wait()
}

// step runs the benchmark of a row at which one run stands, with its rivals if they stand there too.
func (r *runs) step(lead *gotest.Run, row *BenchmarkRow) {
	var together []*gotest.Run
	var benchmarks []*gotest.Benchmark
	for _, c := range row.live() {
		if run := r.of[c]; run != nil && slices.Contains(run.At(), c.Subject) {
			together, benchmarks = append(together, run), append(benchmarks, run.At()...)
		}
	}
	pairing := subject.CPUTime
	for _, b := range benchmarks {
		if len(together) < len(row.live()) && !r.anyEnded(row) {
			b.Limit = b.Limit.Or(gotest.Limit{Pairing: subject.Turns, Why: "its sides do not come to it in the same order"})
		}
		pairing = min(pairing, r.limit(r.rowOf[b]).Pairing)
	}
	pairing = max(pairing, subject.Turns)
	take := func(i int, slot subject.Slot) { together[i].Step(slot) }
	isWhole := r.unlessSuspended(benchmarks, func() {
		if pairing == subject.Turns {
			subject.InTurns(rand.Perm(len(together)), take)
		} else {
			subject.InSlices(rand.Perm(len(together)), lead.SampleLength(), take)
		}
	})
	for _, b := range benchmarks {
		r.pairings[r.rowOf[b]] = pairing
	}
	for i := 0; isWhole && i < len(together); i++ {
		together[i].Learn()
	}
}

// anyEnded reports whether a run of a row has died on the way.
func (r *runs) anyEnded(row *BenchmarkRow) bool {
	return slices.ContainsFunc(row.live(), func(c *BenchmarkCell) bool { return r.of[c] != nil && r.of[c].HasDiedBefore(c.Subject) })
}

// unlessSuspended does some work, and spoils the rows of its benchmarks if this process was
// suspended meanwhile. It reports whether all went well.
func (r *runs) unlessSuspended(benchmarks []*gotest.Benchmark, work func()) bool {
	before := proc.Suspensions()
	work()
	if proc.Suspensions() == before {
		return true
	}
	for _, b := range benchmarks {
		r.spoiled[r.rowOf[b]] = true
	}
	return false
}

// finishSpent ends those of a row's runs that have nothing more to give.
func (r *runs) finishSpent(ctx context.Context, row *BenchmarkRow) error {
	for _, c := range row.live() {
		if run := r.of[c]; run != nil && run.IsSpent() {
			if err := run.Finish(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

// abandon cancels the context of the runs, and waits for any that are left to end.
func (r *runs) abandon(ctx context.Context, cancel context.CancelFunc) {
	cancel()
	for _, run := range r.of {
		// A run that has not started fails at once, and the others have been killed.
		_ = run.Finish(ctx)
	}
}
