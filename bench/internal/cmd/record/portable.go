package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/report"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/atomicfile"
)

const portableMethod = `# Portable code beside vector code

The vector kernels need x86-64 with AVX2. Elsewhere, as on ARM, portable Go runs. This page measures that code on x86-64, with
` + "`-tags purego`" + `. Its tests also run for arm64 under an emulator, but no time here is from ARM, where the ratios may differ.

A speed-up is over the fastest plain contender of the same build, on one thread, and brackets are 95%% intervals. Those with vectors come
from [the recorded run](README.md). ` + "`scripts/record --portable`" + ` takes the others, whose samples are in [portable](portable).
The machine was %s.

## In short

`

const portableCases = `## Every case

The last column is the portable default's time over the vector one's, from ` + "`gridlab compare . --with -tags=purego`" + `. That runs
the Go benchmarks, which have no maps. It is a run of its own, so it need not match the other columns exactly.

`

// build is the runs of one build, on the built-in cases and on maps. The second may be nil.
type build struct{ cases, maps *table.Ranking }

// plain leaves out the peers.
func (c contest) plain(full *table.Ranking) contest {
	c.rivals = slices.DeleteFunc(slices.Clone(c.rivals), func(name string) bool { return isPeer(full, name) })
	return c
}

// usual returns the matches at the usual size, or at every size if there is none, and those on maps.
func (b build) usual(c contest) []match {
	all := c.matches(b.cases)
	if usual := slices.DeleteFunc(slices.Clone(all), func(m match) bool { return m.of.N != suite.UsualSize }); len(usual) > 0 {
		all = usual
	}
	return append(all, c.matches(b.maps)...)
}

func writePortable(vector build) error {
	cases, errCases := load("results/portable")
	maps, errMaps := load("results/portable/maps")
	compared, errCompared := loadComparison("results/portable/compared")
	if errors.Is(errMaps, fs.ErrNotExist) {
		errMaps = nil
	}
	if err := errors.Join(errCases, errMaps, errCompared); err != nil {
		return err
	}
	var all []contest
	for _, c := range append(contests, trying) {
		all = append(all, c.plain(vector.cases))
	}
	portable := build{cases, maps}
	return atomicfile.Write("results/portable.md", func(w io.Writer) error {
		fmt.Fprintf(w, portableMethod, report.MachineName(cases.File.Run.Machine))
		writeSummary(w, all, portable, vector)
		fmt.Fprint(w, portableCases)
		writeBothBuilds(w, all, portable, vector, compared)
		return nil
	})
}

func loadComparison(dir string) (*table.Diff, error) {
	old, errOld := records.Load(dir+"/old.txt", nil)
	variant, errNew := records.Load(dir+"/new.txt", nil)
	if err := errors.Join(errOld, errNew); err != nil {
		return nil, err
	}
	return table.Compare(old, variant)
}

func writeSummary(w io.Writer, all []contest, portable, vector build) {
	cells := [][]string{{"speed-up", "portable", "with vectors"}}
	add := func(title string, figure func(build) string) {
		if got := figure(portable); got != "" {
			cells = append(cells, []string{title, got, figure(vector)})
		}
	}
	on := func(c contest, baseline, name string) {
		add(fmt.Sprintf("%s over %s on %s, n=%d", c.ours, baseline, name, suite.UsualSize), func(b build) string {
			if row, _ := report.Versus(findCase(b.cases, c.problem, name, suite.UsualSize), c.ours, baseline); row != nil {
				return row[5]
			}
			return ""
		})
	}
	worst := func(matches []match) string {
		if len(matches) == 0 {
			return ""
		}
		m := slices.MinFunc(matches, byRatio)
		return fmt.Sprintf("%s, %s on %s", m.row[5], m.row[1], m.of.Name)
	}
	paint := painting.plain(vector.cases)
	add("paint_auto, geometric mean over real maps", func(b build) string {
		if matches := paint.matches(b.maps); len(matches) > 0 {
			return fmt.Sprintf("%.2f×", geometricMean(matches))
		}
		return ""
	})
	add("paint_auto, worst on a real map", func(b build) string { return worst(paint.matches(b.maps)) })
	on(painting, "paint_scanline", "queen")
	on(painting, "paint_scanline", "rooms")
	on(growing, "dense", "random")
	on(growing, "dense", "critical")
	on(filling, "scanline", "noise")
	on(labelling, "labels_queue", "queen")
	add("the worst of all the cases below", func(b build) string {
		var matches []match
		for _, c := range all {
			matches = append(matches, b.usual(c)...)
		}
		return worst(matches)
	})
	report.WriteTable(w, cells)
}

func writeBothBuilds(w io.Writer, all []contest, portable, vector build, compared *table.Diff) {
	cells := [][]string{{"ours", "case", "portable time", "beside", "portable speed-up", "with vectors", "portable ÷ vectors"}}
	for _, c := range all {
		for _, m := range portable.usual(c) {
			line := []string{c.ours, m.row[0], m.row[2], m.row[3], m.row[5], "", ""}
			for _, other := range vector.usual(c) {
				if other.row[0] == m.row[0] {
					line[5] = other.row[5]
				}
			}
			for _, row := range compared.Rows {
				timed, _ := report.Versus(row, compared.Columns[0].Name, compared.Columns[1].Name)
				if timed != nil && strings.HasSuffix(row.Name, fmt.Sprintf("%s/case=%s/n=%d/impl=%s", c.problem, m.of.Name, m.of.N, c.ours)) {
					line[6] = timed[5]
				}
			}
			cells = append(cells, line)
		}
	}
	report.WriteTable(w, cells)
}
