// Package export writes a closure, or a board's regions, in the format that a file's ending names.
package export

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"example.com/gridlab/bench/internal/gridfile"
	"example.com/gridlab/bench/internal/gridfile/picture"
	"example.com/gridlab/bench/internal/sys/atomicfile"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
)

// Endings lists the endings for a person.
const Endings = ".txt or .csv (a point list), .rle, .png or .gif"

// job is a closure that is being written.
type job struct {
	ctx   context.Context
	seeds []grid.Point
	set   *closure.Set
	opts  closure.Options
	note  func(string)
}

func writerFor(path string) func(job, io.Writer) error {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".txt", ".pts", "":
		return func(j job, w io.Writer) error { return j.points(w, ' ') }
	case ".csv":
		return func(j job, w io.Writer) error { return j.points(w, ',') }
	case ".rle":
		return job.rle
	case ".png":
		return func(j job, w io.Writer) error { return j.draw(w, (*picture.Growth).WritePNG) }
	case ".gif":
		return func(j job, w io.Writer) error { return j.draw(w, (*picture.Growth).WriteGIF) }
	}
	return nil
}

// CheckEnding fails if path's ending names no format.
func CheckEnding(path string) error {
	if writerFor(path) == nil || path == "-" {
		return fmt.Errorf("cannot write %s: the name must end in %s", path, Endings)
	}
	return nil
}

// Closure writes set, the closure of seeds under opts. It tells opts.Progress how
// many cells are done, and note what the file cannot show. If it fails or ctx ends, an
// existing file is left whole.
func Closure(ctx context.Context, path string, seeds []grid.Point, set *closure.Set, opts closure.Options, note func(string)) error {
	if err := CheckEnding(path); err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		if err := writerFor(path)(job{ctx, seeds, set, opts, note}, w); err != nil {
			return err
		}
		return ctx.Err()
	})
}

func (j job) points(w io.Writer, separator byte) error {
	const cellsPerCheckpoint = 1 << 16
	return gridfile.WritePoints(w, func(yield func(grid.Point) bool) {
		var done int64
		for p := range j.set.All() {
			done++
			if done%cellsPerCheckpoint == 0 {
				j.opts.Progress(done)
				if j.ctx.Err() != nil {
					return
				}
			}
			if !yield(p) {
				return
			}
		}
	}, separator)
}

func (j job) rle(w io.Writer) error {
	if misfit := gridfile.RuleMisfit(j.opts.Rule); misfit != "" {
		j.note(misfit)
	}
	if j.opts.Board != (closure.Board{}) {
		j.note("the file does not name the board, so Golly would run it on the infinite one")
	}
	return gridfile.WriteRLE(w, j.set, j.opts.Rule)
}

func (j job) draw(w io.Writer, write func(*picture.Growth, io.Writer) error) error {
	growth, err := picture.NewGrowth(j.ctx, j.seeds, j.set, j.opts)
	if err != nil {
		return err
	}
	if growth.ByDistance {
		j.note("the closure is too large to replay, so the colours show the distance from the seeds, and not the generation")
	}
	return write(growth, w)
}
