package schedule

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/count"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/sys/progress"
)

// A BenchmarkRow is a row of a user's benchmarks.
type BenchmarkRow = Row[*gotest.Benchmark]

// A BenchmarkCell is one of its cells.
type BenchmarkCell = Cell[*gotest.Benchmark]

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
	// Counter, if set, counts the statements of the rows.
	Counter *count.Counter
	// Counted, if set, is called when the first counts are in.
	Counted func()
	Peaks   Peaks

	rows    []*BenchmarkRow
	folders []*records.Folder
	// others are the benchmarks of the columns that are in no row. They may still fail.
	others []*BenchmarkCell
}

// AddColumn adds a folder for the run to write and close, with all the cells whose failures belong in it.
func (b *Benchmarks) AddColumn(folder *records.Folder, cells []*BenchmarkCell) {
	b.folders, b.others = append(b.folders, folder), append(b.others, cells...)
}

// AddRow sets cells against each other.
func (b *Benchmarks) AddRow(cells ...*BenchmarkCell) *BenchmarkRow {
	row := &BenchmarkRow{Title: strings.TrimPrefix(cells[0].Subject.WithoutProcs(), "Benchmark"), Cells: cells}
	b.rows = append(b.rows, row)
	return row
}

// Run takes the rounds.
func (b *Benchmarks) Run(ctx context.Context, meter *progress.Meter) error {
	l := newLoop(b.rows, b.folders, b.Effort, b.Goal, meter)
	l.needsRivals = !b.AreContenders
	inRow := map[*gotest.Benchmark]bool{}
	for _, row := range b.rows {
		for _, c := range row.Cells {
			inRow[c.Subject] = true
		}
	}
	b.others = slices.DeleteFunc(b.others, func(c *BenchmarkCell) bool { return inRow[c.Subject] })
	err := b.dropTroubled(l)
	if err == nil {
		err = l.run(ctx, b)
	}
	return l.close(ctx, err)
}

func (b *Benchmarks) take(ctx context.Context, l *loop[*gotest.Benchmark], r round[*gotest.Benchmark]) error {
	err := b.takePasses(ctx, l, r)
	// A failure counts even if its round was stopped.
	errStore := errors.Join(b.dropTroubled(l), l.saveRuns())
	return cmp.Or(errStore, err)
}

func (b *Benchmarks) takePasses(ctx context.Context, l *loop[*gotest.Benchmark], r round[*gotest.Benchmark]) error {
	for _, row := range r.rows {
		row.besides = map[*BenchmarkCell]records.Sample{}
	}
	if b.Counter != nil {
		if err := b.count(ctx, l, r); err != nil || !b.takesTimes() {
			return err
		}
		r.rows = slices.DeleteFunc(slices.Clone(r.rows), func(row *BenchmarkRow) bool { return len(row.live()) < 2 })
	}
	b.keepControl()
	if err := l.meter.During("linking", func() error { return relink(ctx, r) }); err != nil {
		return err
	}
	for _, row := range r.rows {
		b.takePeaks(ctx, row)
	}
	for _, p := range b.passes(r, l.open()) {
		if err := p.take(ctx, l, r); err != nil {
			return err
		}
	}
	return nil
}

// keepControl gives a ranking a control, unless it has one that still runs.
func (b *Benchmarks) keepControl() {
	hasControl := func(row *BenchmarkRow) bool {
		return slices.ContainsFunc(row.live(), func(c *BenchmarkCell) bool { return c.repeats != nil })
	}
	i := slices.IndexFunc(b.rows, func(row *BenchmarkRow) bool { return len(row.live()) > 1 })
	if b.AreContenders && i >= 0 && !slices.ContainsFunc(b.rows, hasControl) {
		b.rows[i].addControl(b.rows[i].live()[0])
	}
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

// dropTroubled looks at every benchmark, since one may have failed in a run for a later one. Such a
// later one needs another round if the failure may be its rival's fault.
func (b *Benchmarks) dropTroubled(l *loop[*gotest.Benchmark]) error {
	cells := slices.Clone(b.others)
	for _, row := range b.rows {
		cells = append(cells, row.Cells...)
	}
	firstRetry := map[*gotest.Package]int{}
	for _, c := range cells {
		benchmark := c.Subject
		if err := l.drop(c, benchmark.Trouble()); err != nil {
			return err
		}
		if first, has := firstRetry[benchmark.Package]; benchmark.NeedsRetry && benchmark.Runs() && (!has || benchmark.Place < first) {
			firstRetry[benchmark.Package] = benchmark.Place
		}
	}
	for _, row := range b.rows {
		row.needsRetry = slices.ContainsFunc(row.live(), func(c *BenchmarkCell) bool {
			first, has := firstRetry[c.Subject.Package]
			return has && first <= c.Subject.Place
		})
	}
	return nil
}
