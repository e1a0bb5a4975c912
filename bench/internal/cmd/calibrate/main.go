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

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/report"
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
	c := calibration{l, progress.New(os.Stderr, progress.Unknown), 0}
	defer c.meter.Clear()
	return c.writeFindings(ctx, runs)
}

func (c *calibration) writeFindings(ctx context.Context, runs int) (err error) {
	f := findings{run: records.NewRun("")}
	fewer := (runs + 1) / 2
	c.meter.Begin(int64(5 + 3*(runs+fewer)))
	if f.auto, err = c.measure(ctx, "auto", runs); err != nil {
		return err
	}
	if f.turns, err = c.measure(ctx, "turns", fewer); err != nil {
		return err
	}
	if f.benchstat, err = c.repeatWithBenchstat(ctx, f.auto.trials[:3*fewer]); err != nil {
		return err
	}
	c.step("the default run")
	if f.noiseFloor, f.runTime, err = c.defaultRun(ctx); err != nil {
		return err
	}
	c.meter.Clear()
	f.write(os.Stdout, report.MachineName(f.run.Machine))
	return nil
}

// calibration is a lab at work.
type calibration struct {
	lab
	meter *progress.Meter
	done  int64
}

func (c *calibration) step(doing string) {
	c.meter.Update(c.done, doing)
	c.done++
}

// measure tries each size of change so many times with one value of --method.
func (c *calibration) measure(ctx context.Context, method string, runs int) (s series, err error) {
	// With a threshold of 0, unchanged code is never settled, and gets its full time. Being allowed,
	// it gets no more as a suspect.
	for i, widths := range []*map[string]outcome{&s.quiet, &s.busy} {
		c.step("precision of --method " + method)
		stop := keepBusy(i * runtime.NumCPU())
		*widths, _, err = c.compare(ctx, deadCode, "--fail-above", "0%", "--allow", ".", "--method", method)
		stop()
		if err != nil {
			return s, err
		}
	}
	for run := range runs {
		harmless := []change{comment, deadCode}[(run+run/len(benchmarks))%2]
		for _, edit := range []change{slower, slight, harmless} {
			c.step("verdicts of --method " + method)
			t, err := c.try(ctx, edit, benchmarks[run%len(benchmarks)], method)
			if err != nil {
				return s, err
			}
			s.trials = append(s.trials, t)
		}
	}
	return s, nil
}

// repeatWithBenchstat gives go test the time of each trial that a gate should pass or fail.
func (c *calibration) repeatWithBenchstat(ctx context.Context, trials []trial) (repeated []trial, err error) {
	for _, t := range trials {
		if t.change == slight {
			continue
		}
		c.meter.Update(c.done, "go test and benchstat")
		if t.outcome, err = c.oneAfterTheOther(ctx, t.change, t.benchmark, t.elapsed); err != nil {
			return nil, err
		}
		t.failed, repeated = t.Regression, append(repeated, t)
	}
	return repeated, nil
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
