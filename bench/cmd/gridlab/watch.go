package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"example.com/gridlab/bench/internal/engine/project"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/report"
)

// watching is the state of compare --watch.
type watching struct {
	*app
	comparing
	attempts report.Attempts
	// previous is the folder of the latest attempt that finished, and begun counts all.
	previous string
	begun    int
}

// watch compares the working tree after every save, until ctx is done.
func (a *app) watch(ctx context.Context, p *project.Project, c comparing) (err error) {
	w := &watching{app: a, comparing: c, attempts: report.Attempts{Base: c.variants.Old}}
	var saves <-chan struct{}
	if w.variants.Old, saves, err = p.Watch(ctx, c.variants.Old); err != nil {
		return err
	}
	stop := func() {}
	for {
		select {
		case <-ctx.Done():
			stop()
			return ctx.Err()
		case <-saves:
			stop()
			stop = w.start(ctx)
		}
	}
}

// start begins an attempt. stop cancels that, and waits for it to end.
func (w *watching) start(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		err := w.attempt(ctx)
		if ctx.Err() != nil {
			return
		}
		if err != nil && !errors.Is(err, errVerdict) {
			w.note(err.Error())
		}
		w.note("waiting for the next save; Ctrl-C ends this")
	}()
	return func() {
		cancel()
		<-ended
	}
}

func (w *watching) attempt(ctx context.Context) (err error) {
	defer func() { err = errors.Join(err, w.stdout.Flush()) }()
	w.begun++
	w.note(fmt.Sprint("attempt ", w.begun))
	c := w.comparing
	c.variants.New, c.ShowsCounts = []string{"."}, true
	c.Destination = w.destination(w.folder(), "compare-")
	c.variants.Previous = w.previous
	p, err := project.Open(c.Settings)
	if err != nil {
		return err
	}
	defer p.Close()
	d, dir, err := w.sample(ctx, p, c)
	if ctx.Err() != nil || d.Diff == nil {
		return err
	}
	err = w.printDiff(d, c.format)
	if len(d.Rows) == 0 && w.previous == "" {
		return err
	}
	w.previous = dir
	w.attempts.Add(w.begun, dir, d)
	summary := w.attempts.Lines(w.sincePrevious(dir))
	for _, line := range summary {
		if c.format == report.Text {
			fmt.Fprintln(w.stdout, line)
		} else {
			fmt.Fprintln(w.stderr, line)
		}
	}
	return err
}

// folder returns a free one under --out, or "" if there is none.
func (w *watching) folder() string {
	for number := w.begun; w.dir != ""; number++ {
		dir := filepath.Join(w.dir, fmt.Sprint("attempt-", number))
		if _, err := os.Lstat(dir); err != nil || records.CheckFree(dir) == nil {
			return dir
		}
	}
	return ""
}

// sincePrevious sets an attempt against the one before it, which ran in the same rounds. It is nil if there was none.
func (w *watching) sincePrevious(dir string) *report.Diff {
	columns := records.Columns(dir)
	if len(columns) < 3 {
		return nil
	}
	since, err := w.loadDiff([]string{columns[2], columns[1]}, gating{})
	if err != nil {
		w.note(err.Error())
		return nil
	}
	since.Width = w.width
	return &since
}
