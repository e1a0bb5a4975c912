package closure

import (
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/gridlab/impl/grid"
)

// ErrMemoryLimit is wrapped by the error of a computation that needs more memory
// than [Options] allows.
var ErrMemoryLimit = errors.New("memory limit reached")

const progressInterval = 200 * time.Millisecond

// job is one computation: its checked input, and its link to the caller.
type job struct {
	Options
	ctx          context.Context
	seeds        []grid.Point
	nextProgress time.Time
	reported     int64
}

// afford fails if the working memory cannot be this large.
func (j *job) afford(bytes int64) error {
	if bytes > j.MemoryLimit {
		return fmt.Errorf("%w: the closure needs more than %s", ErrMemoryLimit, byteSize(j.MemoryLimit))
	}
	return nil
}

// declineBox is the error of a contender that cannot hold the hull's box.
func (j *job) declineBox(b box) error {
	return fmt.Errorf("%w: %w: a %d×%d box does not fit in %s",
		grid.ErrDeclined, ErrMemoryLimit, b.width, b.height, byteSize(j.MemoryLimit))
}

// checkpoint is called between pieces of work. count may be slow: it is called
// only when a progress report is due.
func (j *job) checkpoint(bytes int64, count func() int64) error {
	if j.Progress != nil && time.Now().After(j.nextProgress) {
		// The count falls back if a method starts again.
		j.reported = max(j.reported, count())
		j.Progress(j.reported)
		j.nextProgress = time.Now().Add(progressInterval)
	}
	if err := j.ctx.Err(); err != nil {
		return err
	}
	return j.afford(bytes)
}

func byteSize(bytes int64) string {
	for i, unit := range []string{"GiB", "MiB", "KiB"} {
		if shift := 30 - 10*i; bytes>>shift > 0 {
			return fmt.Sprintf("%.4g %s", float64(bytes)/float64(int64(1)<<shift), unit)
		}
	}
	return fmt.Sprintf("%d bytes", bytes)
}

func errNoInstructions(name string) error {
	return fmt.Errorf("%w: no %s in this CPU or build", grid.ErrDeclined, name)
}
