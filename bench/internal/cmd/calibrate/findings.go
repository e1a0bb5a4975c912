package main

import (
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/report"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/human"
)

// findings is all that a calibration measured.
type findings struct {
	run         records.Run
	auto, turns series
	benchstat   []trial
	// These are of the default gridlab run.
	noiseFloor float64
	runTime    time.Duration
}

// series is what one value of --method gave.
type series struct {
	// quiet and busy have each benchmark once, with its full time.
	quiet, busy map[string]outcome
	trials      []trial
}

const introduction = `# Calibration

` + "`scripts/calibrate`" + ` wrote this page on %s, on %s.
It makes changes of known size to ten benchmarks. Five compute, branch, allocate, sleep and run in parallel. The other
five would mislead a run that is shorter or otherwise unlike that of ` + "`go test`" + `: they warm up, need an earlier sibling's state, count the processors, have a helper in
the background, or hold a lock.

Each trial runs ` + "`gridlab compare HEAD --fail-above 5%%`" + ` on one of them, in turn; for +10%% only the time is gated. With ` + "`--method turns`" + ` no two programs
run at once. The last column gives a trial's time, building included, to two runs of ` + "`go test -count=10`" + `
and benchstat, which counts as failing if it finds a significant rise in time of more than 5%%. The half-widths are from
one run of all the benchmarks, in which each gets its share of two minutes.

`

func (f findings) write(w io.Writer, machine string) {
	fmt.Fprintf(w, introduction, f.run.Started.Format(time.DateOnly), machine)
	const none = human.Missing
	auto, turns, theirs := tallyOf(f.auto.trials, ""), tallyOf(f.turns.trials, ""), tallyOf(f.benchstat, "")
	report.WriteTable(w, [][]string{
		{"measure", "gridlab", "with --method turns", "go test and benchstat"},
		{"median half-width of the 95% interval, on a quiet machine", halfWidth(f.auto.quiet, ""), halfWidth(f.turns.quiet, ""), none},
		{"the same, while another process keeps every CPU busy", halfWidth(f.auto.busy, ""), halfWidth(f.turns.busy, ""), none},
		{"a planted +10% fails", auto.caught.String(), turns.caught.String(), theirs.caught.String()},
		{"a planted +3% is called slower", auto.noticed.String(), turns.noticed.String(), none},
		{"a comment, or dead code, fails", auto.alarms.String(), turns.alarms.String(), theirs.alarms.String()},
		{"the interval covers the planted ratio", auto.covered.String(), turns.covered.String(), none},
		{"median error of the ratio", percent(median(auto.errors)), percent(median(turns.errors)), percent(median(theirs.errors))},
		{"noise floor of the default gridlab run, and its time", fmt.Sprintf("±%s in %.0f s", percent(f.noiseFloor), f.runTime.Seconds()), none, none},
	})
	fmt.Fprint(w, "These are gridlab's figures for each benchmark:\n\n")
	f.auto.write(w)
	fmt.Fprint(w, "And these are with `--method turns`:\n\n")
	f.turns.write(w)
}

func (s series) write(w io.Writer) {
	table := [][]string{{"benchmark", "measured by", "half-width, quiet", "busy", "+10% fails", "+3% is slower", "no change fails", "covered", "median time of a trial"}}
	for _, name := range benchmarks {
		t := tallyOf(s.trials, name)
		table = append(table, []string{
			name, s.quiet[name].method, halfWidth(s.quiet, name), halfWidth(s.busy, name),
			t.caught.String(), t.noticed.String(), t.alarms.String(), t.covered.String(), human.Duration(median(t.seconds)),
		})
	}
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

type tally struct {
	caught, noticed, alarms, covered fraction
	errors, seconds                  []float64
}

// tallyOf counts the trials of one benchmark, or of all for "". A slowdown is caught only
// by its time, but a false alarm in any unit counts.
func tallyOf(trials []trial, benchmark string) (sum tally) {
	for _, t := range trials {
		if !strings.HasPrefix(t.benchmark, benchmark) {
			continue
		}
		switch t.change {
		case slower:
			sum.caught.add(t.Regression)
		case slight:
			sum.noticed.add(t.Verdict == string(table.Worse))
		default:
			sum.alarms.add(t.failed)
		}
		sum.covered.add(t.Low <= t.change.ratio && t.change.ratio <= t.High)
		sum.errors, sum.seconds = append(sum.errors, math.Abs(t.Ratio/t.change.ratio-1)), append(sum.seconds, t.elapsed.Seconds())
	}
	return sum
}

// halfWidth gives that of one benchmark, or for "" the median.
func halfWidth(outcomes map[string]outcome, benchmark string) string {
	var widths []float64
	for name, o := range outcomes {
		if strings.HasPrefix(name, benchmark) {
			widths = append(widths, o.halfWidth())
		}
	}
	return percent(median(widths))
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
