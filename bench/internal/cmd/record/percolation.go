package main

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/report"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/percolation"
	"example.com/gridlab/bench/internal/sys/atomicfile"
)

const percolationMethod = `# Critical densities

A *trial* adds seeds to an L×L torus in random order, until their closure holds half of it. Its critical density is the share of cells
that are then seeds. p is the mean over the trials, and its interval comes from Student's t. Under the *knight* rule, four knights fill
a cell. Under the *classic* one, two of its four neighbours do. We found no published table for knights.

These figures hold for the sides shown, and say nothing of a limit. For the classic rule, p·ln L is proved to tend to π²/18 ≈ 0.548
(Holroyd, 2003), but so slowly that simulations up to L=28,800 had predicted 0.245.

` + "`scripts/record --percolation`" + ` ran these commands, and again with ` + "`--leaper 0,1`" + `. Every trial is in [percolation](percolation).

`

// writePercolation makes that page from the trials and the commands in results/percolation, and the full run.
func writePercolation(speed *table.Ranking) error {
	commands, errCommands := os.ReadFile("results/percolation/commands.txt")
	knight, errKnight := readTrials("results/percolation/knight.csv")
	classic, errClassic := readTrials("results/percolation/classic.csv")
	if err := cmp.Or(errCommands, errKnight, errClassic); err != nil {
		return err
	}
	svg, err := percolation.ScaledChart(map[string]percolation.Findings{"knight": knight, "classic": classic})
	if err != nil {
		return err
	}
	chart, err := saveChart("percolation", svg)
	return cmp.Or(err, atomicfile.Write("results/percolation.md", func(w io.Writer) error {
		fmt.Fprintf(w, "%s```sh\n%s```\n\n![p·ln L against L for both rules](%s)\n\n## The knight rule\n\n", percolationMethod, commands, chart)
		report.WriteTable(w, knight.Table())
		fmt.Fprint(w, "## The classic rule\n\n")
		report.WriteTable(w, classic.Table())
		fmt.Fprintf(w, "## The time of a trial\n\nThis comes from [the recorded run](README.md), on one thread. The rivals are `%s`, and the memory is what a trial allocates.\n\n", strings.Join(trying.rivals, "` and `"))
		cells := [][]string{append(matchHeader, "bits a cell")}
		for _, m := range trying.matches(speed) {
			cells = append(cells, append(m.row, fmt.Sprintf("%.1f", 8*m.of.Cell(trying.ours).Median(records.UnitBytes)/float64(m.of.N*m.of.N))))
		}
		report.WriteTable(w, cells)
		return nil
	}))
}

// readTrials reads the rows side,seeds under a header.
func readTrials(path string) (found percolation.Findings, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return found, err
	}
	rows, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	for i := 1; i < len(rows) && err == nil; i++ {
		side, errSide := strconv.Atoi(rows[i][0])
		seeds, errSeeds := strconv.ParseInt(rows[i][len(rows[i])-1], 10, 64)
		if rows[i][0] != rows[i-1][0] {
			found.Sides = append(found.Sides, percolation.Side{Side: side})
		}
		last := &found.Sides[len(found.Sides)-1]
		last.Seeds, err = append(last.Seeds, seeds), cmp.Or(errSide, errSeeds)
	}
	return found, err
}
