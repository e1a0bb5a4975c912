// Package job describes one computation of a closure: its rule and seeds, how much
// memory it may use, and how it reports progress and is cancelled.
package job

import (
	"context"
	"time"

	"example.com/gridlab/impl/grid"
)

const progressInterval = 200 * time.Millisecond

// Job is one computation. Its input has been checked, and it has at least one seed.
type Job struct {
	Rule Rule
	// MemoryLimit is the positive number of bytes that the caller allows.
	MemoryLimit int64
	// Progress, if set, is told how many cells are filled.
	Progress func(cells int64)
	Context  context.Context
	Seeds    []grid.Point

	nextProgress time.Time
	reported     int64
}

// Checkpoint is called between pieces of work, with the bytes of memory in use. It
// reports progress, and fails if the job is cancelled or cannot afford the bytes. count
// returns the number of filled cells. It may be slow, since it is called only when a
// report is due.
func (j *Job) Checkpoint(bytes int64, count func() int64) error {
	if j.Progress != nil && time.Now().After(j.nextProgress) {
		// The count falls back if a method starts again.
		j.reported = max(j.reported, count())
		j.Progress(j.reported)
		j.nextProgress = time.Now().Add(progressInterval)
	}
	if err := j.Context.Err(); err != nil {
		return err
	}
	return j.Afford(bytes)
}
