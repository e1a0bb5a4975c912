// Command calibrate finds out how well gridlab compare measures on this machine. It makes
// changes of known size to a small module, compares them as a user would, and prints
// Markdown. It is the inside of scripts/calibrate.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/spf13/pflag"

	"example.com/gridlab/bench/internal/engine/report"
	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/sys/proc"
	"example.com/gridlab/bench/internal/sys/progress"
	"example.com/gridlab/bench/internal/sys/scratch"
)

func main() {
	runs := pflag.Int("runs", 20, "how often to try each kind of change")
	gridlab := pflag.String("gridlab", "gridlab", "the program to calibrate")
	benchstat := pflag.String("benchstat", "benchstat", "the program to set beside it")
	pflag.Parse()
	ctx, stop := proc.InterruptContext()
	err := calibrate(ctx, lab{gridlab: *gridlab, benchstat: *benchstat}, *runs)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "calibrate:", err)
		os.Exit(2)
	}
}

func calibrate(ctx context.Context, l lab, runs int) (err error) {
	if runs < 1 || pflag.NArg() > 0 {
		return errors.New("usage: scripts/calibrate [--runs N], with N at least 1")
	}
	dir, err := scratch.New()
	if err != nil {
		return err
	}
	defer dir.Remove()
	l.dir = dir.Path
	if err := l.create(ctx); err != nil {
		return err
	}
	f := findings{run: results.NewRun("")}
	meter := progress.New(os.Stderr, int64(2*runs+3))
	defer meter.Clear()
	// With a threshold of 0, unchanged code is never settled, and gets its full time.
	for i, widths := range []*[]outcome{&f.quiet, &f.busy} {
		meter.Update(int64(i), "precision")
		stop := keepBusy(i * runtime.NumCPU())
		*widths, _, err = l.compare(ctx, deadCode, ".", "0%")
		stop()
		if err != nil {
			return err
		}
	}
	meter.Update(2, "the default run")
	f.noiseFloor, f.runTime, err = l.defaultRun(ctx)
	if err != nil {
		return err
	}
	for i := range 2 * runs {
		meter.Update(int64(3+i), "verdicts")
		c := []change{slower, comment, slower, deadCode}[i%4]
		t, err := l.try(ctx, c, benchmarks[i/2%len(benchmarks)])
		if err != nil {
			return err
		}
		f.trials = append(f.trials, t)
	}
	meter.Clear()
	f.write(os.Stdout, report.MachineName(f.run.Machine))
	return nil
}

// keepBusy keeps so many CPUs busy until it is stopped.
func keepBusy(cpus int) (stop func()) {
	var stopped atomic.Bool
	var spinners sync.WaitGroup
	for range cpus {
		spinners.Go(func() {
			for !stopped.Load() { //nolint:revive // Spinning is the point.
			}
		})
	}
	return func() {
		stopped.Store(true)
		spinners.Wait()
	}
}
