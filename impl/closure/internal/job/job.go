// Package job describes one computation of a closure: its rule and seeds, how much
// memory it may use, and how it reports progress and is cancelled.
package job

import (
	"context"
	"time"

	"example.com/gridlab/impl/closure/internal/hull"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/finite"
)

const progressInterval = 200 * time.Millisecond

// Job is one computation. Its input has been checked, and it has at least one seed.
type Job struct {
	Rule  Rule
	Board finite.Board
	// MemoryLimit is the positive number of bytes that the caller allows.
	MemoryLimit int64
	// Progress, if set, is told how many cells are filled.
	Progress func(cells int64)
	Context  context.Context
	Seeds    []grid.Point
	// Outline is the survey of the seeds.
	Outline hull.Outline

	nextProgress time.Time
	reported     int64
}

// Part returns the job of some seeds that grow apart from the rest, of which so many cells
// are filled already.
func (j *Job) Part(rule Rule, seeds []grid.Point, filled int64) *Job {
	part := &Job{Rule: rule, MemoryLimit: j.MemoryLimit, Context: j.Context, Seeds: seeds, Outline: hull.Survey(seeds)}
	if j.Progress != nil {
		part.Progress = func(cells int64) { j.report(func() int64 { return filled + cells }) }
	}
	return part
}

// Box returns a box that holds the closure and every cell that it attacks.
func (j *Job) Box() hull.Box { return j.Outline.Box(j.Rule.Legs()) }

// Checkpoint is called between pieces of work, with the bytes of memory in use. It
// reports progress, and fails if the job is cancelled or cannot afford the bytes. count
// returns the number of filled cells. It may be slow, since it is called only when a
// report is due.
func (j *Job) Checkpoint(bytes int64, count func() int64) error {
	j.report(count)
	if err := j.Context.Err(); err != nil {
		return err
	}
	return j.Afford(bytes)
}

func (j *Job) report(count func() int64) {
	if j.Progress != nil && time.Now().After(j.nextProgress) {
		// The count falls back if a method starts again.
		j.reported = max(j.reported, count())
		j.Progress(j.reported)
		j.nextProgress = time.Now().Add(progressInterval)
	}
}
