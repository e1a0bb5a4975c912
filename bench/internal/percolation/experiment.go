// Package percolation runs trials of the critical density on all CPUs, and reports their means.
package percolation

import (
	"context"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"example.com/gridlab/bench/internal/sys/progress"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/critical"
)

// MaxTrials is the most trials of one side.
const MaxTrials = 1_000_000

// Experiment is a trial, to be repeated on boards of several sides. Its own Side and Number do not count.
type Experiment struct {
	critical.Trial
	Sides  []int
	Trials int
}

// Findings is what an experiment found. A side that it never reached is left out.
type Findings struct {
	critical.Trial
	Sides []Side
}

// Side is the trials on boards of one side.
type Side struct {
	Side int
	// Seeds has the result of each trial, in the order of their numbers.
	Seeds []int64
}

// Validate fails if any of the trials would.
func (e Experiment) Validate() error {
	if e.Trials < 1 || e.Trials > MaxTrials {
		return fmt.Errorf("--trials is %d; it must be from 1 to %d", e.Trials, MaxTrials)
	}
	// To the library, the zero rule would stand for the knight.
	if e.Rule == (closure.Rule{}) {
		return e.Rule.Validate()
	}
	for _, e.Side = range e.Sides {
		if err := e.Trial.Validate(); err != nil {
			return err
		}
	}
	return nil
}

// Run returns the same findings on any number of CPUs. If ctx ends, it returns those so far with its error.
func (e Experiment) Run(ctx context.Context, notes io.Writer) (Findings, error) {
	found := Findings{Trial: e.Trial}
	var work, workDone int64
	for _, side := range e.Sides {
		work += int64(side) * int64(side) * int64(e.Trials)
	}
	// The meter counts in thousandths, since it multiplies by 100.
	meter := progress.New(notes, 1000)
	defer meter.Clear()
	for _, e.Side = range e.Sides {
		area := int64(e.Side) * int64(e.Side)
		seeds, err := e.runSide(ctx, func(done int64) {
			meter.Update(int64(1000*float64(workDone+done*area)/float64(work)), fmt.Sprintf("side %d: %d of %d trials", e.Side, done, e.Trials))
		})
		workDone += area * int64(e.Trials)
		if len(seeds) > 0 {
			found.Sides = append(found.Sides, Side{e.Side, seeds})
		}
		if err != nil {
			return found, err
		}
	}
	return found, nil
}

// runSide keeps only the trials before the first that did not finish. Later ones that did are the
// quick ones, and would bias the mean.
func (e Experiment) runSide(ctx context.Context, show func(done int64)) ([]int64, error) {
	seeds := make([]int64, e.Trials)
	var started, done atomic.Int64
	var workers errgroup.Group
	for range min(int64(runtime.GOMAXPROCS(0)), max(closure.DefaultMemoryLimit/e.Bytes(), 1)) {
		workers.Go(func() error {
			for t := e.Trial; ; done.Add(1) {
				t.Number = uint64(started.Add(1) - 1)
				if t.Number >= uint64(len(seeds)) {
					return nil
				}
				count, err := critical.Run(ctx, t)
				if err != nil {
					return err
				}
				seeds[t.Number] = count
			}
		})
	}
	finished := make(chan error)
	go func() { finished <- workers.Wait() }()
	for ticks := time.Tick(100 * time.Millisecond); ; {
		select {
		case <-ticks:
			show(done.Load())
		case err := <-finished:
			if unfinished := slices.Index(seeds, 0); unfinished >= 0 {
				seeds = seeds[:unfinished]
			}
			return seeds, err
		}
	}
}

// Densities returns each trial's share of the cells that were seeds.
func (s Side) Densities() []float64 {
	densities := make([]float64, len(s.Seeds))
	for i, seeds := range s.Seeds {
		densities[i] = float64(seeds) / (float64(s.Side) * float64(s.Side))
	}
	return densities
}

// Mean returns the mean density, and half the width of its 95% interval. That is NaN for one trial.
func (s Side) Mean() (mean, margin float64) {
	mean, deviation := stat.MeanStdDev(s.Densities(), nil)
	trials := float64(len(s.Seeds))
	if trials < 2 {
		return mean, math.NaN()
	}
	return mean, distuv.StudentsT{Sigma: 1, Nu: trials - 1}.Quantile(0.975) * deviation / math.Sqrt(trials)
}
