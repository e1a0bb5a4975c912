package schedule

import (
	"context"
	"math/rand/v2"
	"slices"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/sys/proc"
)

// A pass is one run of each side's test binaries, for some rows of a round. Most rounds have just one.
// Each run starts when a row first needs it.
type pass struct {
	rows   []*BenchmarkRow
	method Method
	// isolations has what the benchmarks before each row allow.
	isolations map[*BenchmarkRow]gotest.Limit
	runs       map[*BenchmarkCell]*gotest.Run
	rowOf      map[*gotest.Benchmark]*BenchmarkRow
	// pairings says how each row that has had its step was paired. spoiled has those whose samples are of no use.
	pairings map[*BenchmarkRow]subject.Pairing
	spoiled  map[*BenchmarkRow]bool
}

func newPass(rows []*BenchmarkRow, method Method, isolations map[*BenchmarkRow]gotest.Limit) *pass {
	return &pass{
		rows: rows, method: method, isolations: isolations, runs: map[*BenchmarkCell]*gotest.Run{}, rowOf: map[*gotest.Benchmark]*BenchmarkRow{},
		pairings: map[*BenchmarkRow]subject.Pairing{}, spoiled: map[*BenchmarkRow]bool{},
	}
}

func (p *pass) take(ctx context.Context, l *loop[*gotest.Benchmark], r round[*gotest.Benchmark]) error {
	ctx, cancel := context.WithCancel(ctx)
	defer p.abandon(ctx, cancel)
	for i, row := range p.rows {
		l.announce(r.number, i, len(p.rows), row.Title)
		if err := p.runThrough(ctx, row); err != nil {
			return err
		}
		if samples := p.samples(row); len(samples) > 0 {
			limit := p.limit(row)
			describe(row, pairingWords[limit.Pairing], limit.Why)
			if err := l.store(r, row, samples); err != nil {
				return err
			}
		}
		for _, run := range p.runsOf(row) {
			if !run.IsSpent() {
				continue
			}
			if err := run.Finish(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

// abandon cancels the context of the runs, and waits for any that an error has left to end.
func (p *pass) abandon(ctx context.Context, cancel context.CancelFunc) {
	cancel()
	for _, run := range p.runs {
		// A run that has not started fails at once, and the others have been killed.
		_ = run.Finish(ctx)
	}
}

func (p *pass) runsOf(row *BenchmarkRow) []*gotest.Run {
	return p.runsWhere(row, func(*gotest.Run, *gotest.Benchmark) bool { return true })
}

// runsWhere returns the runs of a row's cells, each once, for which something holds.
func (p *pass) runsWhere(row *BenchmarkRow, holds func(*gotest.Run, *gotest.Benchmark) bool) (runs []*gotest.Run) {
	for _, c := range row.live() {
		if run := p.runs[c]; run != nil && holds(run, c.Subject) && !slices.Contains(runs, run) {
			runs = append(runs, run)
		}
	}
	return runs
}

// limit returns the tightest pairing that a row allows, by all that is known.
func (p *pass) limit(row *BenchmarkRow) gotest.Limit {
	return p.method.limit(row).Or(p.isolations[row])
}

// runThrough runs the sides until each has passed its cell of a row. They may come to other rows first.
func (p *pass) runThrough(ctx context.Context, row *BenchmarkRow) error {
	for ctx.Err() == nil {
		behind := p.runsWhere(row, (*gotest.Run).Awaits)
		if len(behind) == 0 {
			break
		}
		p.advance(ctx, behind)
		if at := behind[0].At(); len(at) > 0 {
			p.step(p.rowOf[at[0]])
		}
	}
	return ctx.Err()
}

// advance takes each run to its next wanted benchmark, or through to its end if it is not in step.
func (p *pass) advance(ctx context.Context, runs []*gotest.Run) {
	runs = slices.DeleteFunc(slices.Clone(runs), func(run *gotest.Run) bool { return len(run.At()) > 0 })
	if len(runs) == 0 {
		return
	}
	// The benchmarks on the way are not timed. In slices they still leave the state of a run at full length.
	together(runs, func(run *gotest.Run, slot subject.Slot) {
		if run.InStep {
			run.Advance(ctx, slot)
		} else {
			p.unlessSuspended(run.Wanted, func() { run.Advance(ctx, slot) })
		}
	})
}

// together does something with each run: in slices if they were planned for that, and otherwise in turns.
func together(runs []*gotest.Run, do func(*gotest.Run, subject.Slot)) {
	order, take := rand.Perm(len(runs)), func(i int, slot subject.Slot) { do(runs[i], slot) }
	if runs[0].Parts > 1 {
		subject.InSlices(order, runs[0].SampleLength(), take)
	} else {
		subject.InTurns(order, take)
	}
}

// step runs a row's benchmark in all the runs that stand before it.
func (p *pass) step(row *BenchmarkRow) {
	ready := p.runsWhere(row, func(run *gotest.Run, b *gotest.Benchmark) bool { return slices.Contains(run.At(), b) })
	var benchmarks []*gotest.Benchmark
	for _, run := range ready {
		benchmarks = append(benchmarks, run.At()...)
	}
	isApart := slices.ContainsFunc(p.runsOf(row), func(run *gotest.Run) bool { return !run.HasEnded() && !slices.Contains(ready, run) })
	for _, b := range benchmarks {
		if isApart {
			b.Limit = b.Limit.Or(gotest.Limit{Pairing: subject.Turns, Why: "its sides do not come to it in the same order"})
		}
		p.pairings[p.rowOf[b]] = subject.Turns
		if ready[0].Parts > 1 {
			p.pairings[p.rowOf[b]] = subject.Slices
		}
	}
	if p.unlessSuspended(benchmarks, func() { together(ready, (*gotest.Run).Step) }) {
		for _, run := range ready {
			run.Learn()
		}
	}
}

// unlessSuspended does some work, and spoils the rows of its benchmarks if this process was
// suspended meanwhile. It reports whether it was not.
func (p *pass) unlessSuspended(benchmarks []*gotest.Benchmark, work func()) bool {
	before := proc.Suspensions()
	work()
	if proc.Suspensions() == before {
		return true
	}
	for _, b := range benchmarks {
		p.spoiled[p.rowOf[b]] = true
	}
	return false
}

// samples returns those of a row that the runs have passed. There are none if a side failed, or
// if the row turned out not to suit its pairing. The next round then has a looser one.
func (p *pass) samples(row *BenchmarkRow) map[*BenchmarkCell]records.Sample {
	allowed := p.limit(row).Pairing
	if used, wasInStep := p.pairings[row]; p.spoiled[row] || wasInStep && allowed < used {
		return nil
	}
	samples := map[*BenchmarkCell]records.Sample{}
	periods := map[*BenchmarkCell]proc.Period{}
	for _, c := range row.live() {
		if p.runs[c] == nil {
			continue
		}
		sample, isTaken := p.runs[c].TakeSample(c.Subject, allowed)
		if !isTaken {
			return nil
		}
		samples[c] = withBesides(sample, row, c)
		periods[c] = p.runs[c].Timed(c.Subject)
	}
	if p.pairings[row] >= subject.Slices {
		markLate(samples, periods)
	}
	return samples
}

// markLate finds the samples that did not meet the same machine as the first to end. Package testing
// starts a benchmark again if its run was a little too short, and that may befall one side alone.
func markLate(samples map[*BenchmarkCell]records.Sample, periods map[*BenchmarkCell]proc.Period) {
	// Sides that make the same runs end within a quarter of a sample of each other, so a third is beyond that.
	const part = 3
	for c, sample := range samples {
		for _, other := range periods {
			sample.IsLate = sample.IsLate || periods[c].End.Sub(other.End) > periods[c].Length/part
		}
		samples[c] = sample
	}
}

// describe records how a row is measured.
func describe(row *BenchmarkRow, how, why string) {
	for _, c := range row.Cells {
		if c.Method.How == "" && c.Folder != nil && c.repeats == nil {
			c.Folder.Run.Methods = append(c.Folder.Run.Methods, &c.Method)
		}
		c.Method = records.Method{Name: c.name(), How: how, Why: why}
	}
}
