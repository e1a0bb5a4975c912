package main

import (
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"example.com/gridlab/bench/internal/engine/report"
	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/sys/human"
)

// findings is all that a calibration measured.
type findings struct {
	run results.Run
	// quiet and busy have each benchmark once, with its full time.
	quiet, busy []outcome
	trials      []trial
	// These are of the default gridlab run.
	noiseFloor float64
	runTime    time.Duration
}

const introduction = `# Calibration

` + "`scripts/calibrate`" + ` wrote this page on %s, on %s.
It makes changes of known size to five benchmarks, which compute, branch, allocate, sleep and run in parallel.
Each trial runs ` + "`gridlab compare HEAD --fail-above 5%%`" + ` on one of them, in turn. It then gives the time that this took,
building included, to two runs of ` + "`go test -count=10`" + ` and benchstat, which counts as failing if it finds a
significant rise in time of more than 5%%. The half-widths are from a run that gives each benchmark its full 10 s.

`

func (f findings) write(w io.Writer, machine string) {
	fmt.Fprintf(w, introduction, f.run.Started.Format(time.DateOnly), machine)
	all := tallyOf(f.trials, "")
	report.WriteTable(w, [][]string{
		{"measure", "target", "gridlab", "go test and benchstat"},
		{"median half-width of the 95% interval, on a quiet machine", "2%", percent(medianHalfWidth(f.quiet, "")), human.Missing},
		{"the same, while another process keeps every CPU busy", "4%", percent(medianHalfWidth(f.busy, "")), human.Missing},
		{"a planted +10% fails", "19 in 20", all.caught[0].String(), all.caught[1].String()},
		{"a comment, or dead code, fails", "at most 1 in 20", all.alarms[0].String(), all.alarms[1].String()},
		{"the interval covers the planted ratio", "90%", all.covered.String(), human.Missing},
		{"median error of the ratio", human.Missing, percent(median(all.errors[0])), percent(median(all.errors[1]))},
		{"noise floor of the default gridlab run, and its time", "±5% in 90 s", fmt.Sprintf("±%s in %.0f s", percent(f.noiseFloor), f.runTime.Seconds()), human.Missing},
	})
	table := [][]string{{"benchmark", "half-width, quiet", "half-width, busy", "+10% fails", "no change fails", "covered", "median time of a trial"}}
	for _, name := range benchmarks {
		t := tallyOf(f.trials, name)
		table = append(table, []string{
			name, percent(medianHalfWidth(f.quiet, name)), percent(medianHalfWidth(f.busy, name)),
			t.caught[0].String(), t.alarms[0].String(), t.covered.String(), human.Duration(median(t.seconds)),
		})
	}
	fmt.Fprint(w, "These are gridlab's figures for each benchmark:\n\n")
	report.WriteTable(w, table)
}

type fraction struct{ some, all int }

func (f *fraction) add(happened bool) {
	f.all++
	if happened {
		f.some++
	}
}

func (f fraction) String() string { return fmt.Sprintf("%d in %d", f.some, f.all) }

// tally has gridlab's figures first, and then benchstat's.
type tally struct {
	caught, alarms [2]fraction
	errors         [2][]float64
	covered        fraction
	seconds        []float64
}

// tallyOf counts the trials of one benchmark, or of all for "". A slowdown is caught only
// by its time, but a false alarm in any unit counts.
func tallyOf(trials []trial, benchmark string) (sum tally) {
	for _, t := range trials {
		if !strings.HasPrefix(t.benchmark, benchmark) {
			continue
		}
		for tool, o := range []outcome{t.ours, t.theirs} {
			if t.truth > 1 {
				sum.caught[tool].add(o.Regression)
			} else {
				sum.alarms[tool].add(o.Regression || tool == 0 && t.failed)
			}
			sum.errors[tool] = append(sum.errors[tool], math.Abs(o.Ratio/t.truth-1))
		}
		sum.covered.add(t.ours.Low <= t.truth && t.truth <= t.ours.High)
		sum.seconds = append(sum.seconds, t.elapsed.Seconds())
	}
	return sum
}

func medianHalfWidth(outcomes []outcome, benchmark string) float64 {
	var widths []float64
	for _, o := range outcomes {
		if strings.HasPrefix(o.Name, "Benchmark"+benchmark) {
			widths = append(widths, (o.High-o.Low)/2/o.Ratio)
		}
	}
	return median(widths)
}

func median(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	return stats.Summarise(values).Center
}

func percent(fraction float64) string {
	if math.IsNaN(fraction) {
		return human.Missing
	}
	return fmt.Sprintf("%.1f%%", 100*fraction)
}
