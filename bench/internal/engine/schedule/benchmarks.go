package schedule

import (
	"context"
	"errors"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/sys/progress"
)

// These are the rows and cells of a user's benchmarks.
type (
	BenchmarkRow  = Row[*gotest.Benchmark]
	BenchmarkCell = Cell[*gotest.Benchmark]
)

// Benchmarks is a run of a user's benchmarks. Every sample is taken as go test would take it: the
// package runs in order, and each benchmark for its full length.
type Benchmarks struct {
	Effort
	Method Method
	// Length, if set, replaces that of go test.
	Length subject.Benchtime
	// AreContenders is true if the cells of a row are different benchmarks. One of them gets a control.
	AreContenders bool
	// Goal may be nil if the number of rounds is set.
	Goal Goal

	rows    []*BenchmarkRow
	folders []*records.Folder
}

// AddColumn adds a folder for the run to write and close. It gets the failures and skips that are known already.
func (b *Benchmarks) AddColumn(folder *records.Folder, troubled []*gotest.Benchmark, meter *progress.Meter) error {
	b.folders = append(b.folders, folder)
	for _, benchmark := range troubled {
		outcome, _ := subject.OutcomeOf(benchmark, benchmark.Trouble())
		if err := record(outcome, folder, meter); err != nil {
			return err
		}
	}
	return nil
}

// AddRow sets cells against each other.
func (b *Benchmarks) AddRow(cells ...*BenchmarkCell) *BenchmarkRow {
	row := &BenchmarkRow{Title: strings.TrimPrefix(cells[0].Subject.WithoutProcs(), "Benchmark"), Cells: cells}
	row.Method.Name = cells[0].name()
	b.rows = append(b.rows, row)
	return row
}

// Run takes the rounds.
func (b *Benchmarks) Run(ctx context.Context, meter *progress.Meter) error {
	l := newLoop(b.rows, b.folders, b.Effort, b.Goal, meter)
	l.needsRivals = !b.AreContenders
	if i := slices.IndexFunc(b.rows, func(row *BenchmarkRow) bool { return len(row.Cells) > 1 }); i >= 0 && b.AreContenders {
		b.rows[i].addControl(b.rows[i].Cells[0])
	}
	return l.close(ctx, l.run(ctx, b))
}

func (b *Benchmarks) take(ctx context.Context, l *loop[*gotest.Benchmark], r round[*gotest.Benchmark]) error {
	if b.Rounds == 0 {
		r.rows = withEarlier(r.rows, l.open())
	}
	if err := l.meter.During("linking", func() error { return relink(ctx, r) }); err != nil {
		return err
	}
	// On an error, runs may be left that must not outlive the round.
	ctx, cancel := context.WithCancel(ctx)
	runs := b.plan(r)
	defer runs.abandon(ctx, cancel)
	for i, row := range r.rows {
		l.announce(r.number, i, len(r.rows), row.Title)
		samples, err := runs.sample(ctx, row)
		if err != nil {
			return err
		}
		if len(samples) > 0 {
			describe(row, runs.limit(row))
			if err := l.store(r, row, samples); err != nil {
				return err
			}
		}
		if err := runs.finishSpent(ctx, row); err != nil {
			return err
		}
	}
	return errors.Join(dropTroubled(l), l.saveRuns())
}

// withEarlier adds to some rows those that run before them anyway, whose samples cost nothing more.
func withEarlier(due, all []*BenchmarkRow) []*BenchmarkRow {
	last := map[*gotest.Package]int{}
	for _, row := range due {
		for _, c := range row.live() {
			last[c.Subject.Package] = max(last[c.Subject.Package], c.Subject.Place)
		}
	}
	return slices.DeleteFunc(all, func(row *BenchmarkRow) bool {
		return slices.ContainsFunc(row.live(), func(c *BenchmarkCell) bool {
			place, runs := last[c.Subject.Package]
			return !runs || c.Subject.Place > place
		})
	})
}

// relink gives the round's binaries their layout. Where code lies can alone change its speed, and
// random layouts turn that into noise which the intervals include.
func relink(ctx context.Context, r round[*gotest.Benchmark]) error {
	var packages []*build.Package
	for _, row := range r.rows {
		for _, c := range row.live() {
			if p := c.Subject.Package.Package; !slices.Contains(packages, p) {
				packages = append(packages, p)
			}
		}
	}
	return build.Relink(ctx, packages, r.isPlain)
}

// describe records how a row is measured.
func describe(row *BenchmarkRow, limit gotest.Limit) {
	row.Method.How, row.Method.Why = pairingWords[limit.Pairing], limit.Why
	for _, c := range row.Cells {
		if c.Folder == nil || c.repeats != nil {
			continue
		}
		method, run := &records.Method{Name: c.name(), How: row.Method.How, Why: limit.Why}, c.Folder.Run
		if i := slices.IndexFunc(run.Methods, func(m *records.Method) bool { return m.Name == method.Name }); i >= 0 {
			run.Methods[i] = method
		} else {
			run.Methods = append(run.Methods, method)
		}
	}
}

// dropTroubled looks at every row, since a benchmark may have failed in a run for a later one.
func dropTroubled(l *loop[*gotest.Benchmark]) error {
	for _, row := range l.all {
		for _, c := range row.live() {
			if err := l.drop(c, c.Subject.Trouble()); err != nil {
				return err
			}
		}
		row.needsRetry = slices.ContainsFunc(row.live(), func(c *BenchmarkCell) bool { return c.Subject.NeedsRetry })
	}
	return nil
}
