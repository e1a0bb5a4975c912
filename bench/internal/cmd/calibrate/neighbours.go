package main

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/report"
)

// serial are the benchmarks that may share a CPU, and so may run beside each other.
var serial = []string{"Compute", "Branch", "SmallTable", "LargeTable"}

// neighbours has the trials of those, taken one at a time and all in one comparison.
type neighbours struct{ alone, beside []trial }

func (c *calibration) measureNeighbours(ctx context.Context, runs int) (n neighbours, err error) {
	try := func(trials *[]trial, names ...string) error {
		c.step("neighbours")
		times, _, err := c.compare(ctx, slower, "--bench", strings.Join(names, "|"), "--rounds", "12", "--for", "3.6s", "--", "-tags=tables")
		for _, name := range names {
			*trials = append(*trials, trial{benchmark: name, change: slower, outcome: times[name]})
		}
		return err
	}
	for run := 0; run < runs && err == nil; run++ {
		err = try(&n.beside, serial...)
		for i := 0; i < len(serial) && err == nil; i++ {
			err = try(&n.alone, serial[i])
		}
	}
	return n, err
}

const neighboursIntroduction = `# Benchmarks side by side

` + "`scripts/calibrate --neighbours`" + ` wrote this page on %s, on %s.
Benchmarks that [share one CPU](../bench/docs/method.md#pairing) take their samples side by side, on every core. To show what that does to
them, four serial benchmarks get a planted +10%%. They are compared one at a time, and all in one run, with 12 rounds each. Two of them
read a table at random, of 256 KiB and of 8 MiB. Errors and half-widths are medians.

`

func (n neighbours) write(w io.Writer, run records.Run) {
	fmt.Fprintf(w, neighboursIntroduction, run.Started.Format(time.DateOnly), report.MachineName(run.Machine))
	table := [][]string{{"benchmark", "compared", "short samples on a shared CPU", "error of the ratio", "half-width", "the interval covers +10%"}}
	for _, name := range serial {
		for i, trials := range [][]trial{n.alone, n.beside} {
			t := tallyOf(trials, name)
			table = append(table, []string{name, []string{"alone", "with the others"}[i], t.shared.String(), percent(median(t.errors)), percent(median(t.widths)), t.covered.String()})
		}
	}
	report.WriteTable(w, table)
}
