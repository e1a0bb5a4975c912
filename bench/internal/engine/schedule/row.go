package schedule

import (
	"slices"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/table"
)

// A Row is the variants of one benchmark, which are sampled in the same rounds.
type Row[S subject.Named] struct {
	// Title names it in the progress display.
	Title string
	Cells []*Cell[S]
	// Look, if set, ends the row after its first round, unless that moved.
	Look *records.Look

	// rounds counts those in which it got samples, and spent is its share of their time.
	rounds int
	spent  time.Duration
	// needsRetry is true if a run of it went wrong in a way that may not be its own fault.
	needsRetry bool
	// besides has the counts and peaks that were taken for its next round. It has none in a round that was not for it.
	besides map[*Cell[S]]records.Sample
}

// A Cell is one variant of a benchmark.
type Cell[S subject.Named] struct {
	Subject S
	// Folder, if set, stores its samples and its failure.
	Folder *records.Folder
	// Crossing is that of its samples. If it is set, a failure only takes those away.
	Crossing records.Crossing
	// IsReached is as for a [records.Outcome].
	IsReached bool
	// Samples has one from each round of its whole row.
	Samples []records.Sample
	// Method says how the latest was paired. It is empty for a built-in benchmark.
	Method records.Method
	// Dropped is why it gets no more samples, or nil.
	Dropped error

	// A control is a cell that repeats another, as if it were a further variant. Any difference
	// between the two is noise.
	repeats *Cell[S]
	control *records.Control
}

// addControl gives one of the row's cells a control.
func (r *Row[S]) addControl(c *Cell[S]) {
	_, name := c.Subject.Name()
	control := &records.Control{Benchmark: name}
	c.Folder.Run.Controls = append(c.Folder.Run.Controls, control)
	r.Cells = append(r.Cells, &Cell[S]{Subject: c.Subject, Folder: c.Folder, repeats: c, control: control})
}

// original returns the cell that a control repeats, and any other cell itself.
func (c *Cell[S]) original() *Cell[S] {
	if c.repeats != nil {
		return c.repeats
	}
	return c
}

func (c *Cell[S]) isDropped() bool { return c.original().Dropped != nil }

func (r *Row[S]) isStill() bool { return r.Look != nil && r.Look.IsStill }

// live returns the cells that have not been dropped.
func (r *Row[S]) live() []*Cell[S] {
	return slices.DeleteFunc(slices.Clone(r.Cells), func(c *Cell[S]) bool { return c.isDropped() })
}

func (c *Cell[S]) name() records.Name {
	pkg, benchmark := c.Subject.Name()
	return records.Name{Package: pkg, Benchmark: benchmark}
}

// doubt returns the greatest that a review has of its cells.
func (r *Row[S]) doubt(review table.Review) (doubt table.Doubt) {
	for _, c := range r.live() {
		doubt = max(doubt, review.Doubts[c.name()])
	}
	return doubt
}

// store keeps the samples of some of its cells, which are from one round.
func (r *Row[S]) store(samples map[*Cell[S]]records.Sample, round int, isPlain bool) error {
	for _, c := range r.live() {
		sample, isTaken := samples[c]
		sample.Round, sample.IsPlain, sample.Crossing = round, isPlain, c.Crossing
		first, hasFirst := samples[c.repeats]
		switch {
		case isTaken && hasFirst:
			c.control.First = append(c.control.First, first.Nanoseconds())
			c.control.Second = append(c.control.Second, sample.Nanoseconds())
		case isTaken && c.repeats == nil && c.Folder != nil:
			if err := c.Folder.Add(sample); err != nil {
				return err
			}
		}
	}
	return nil
}
