// Command record writes results/README.md, its charts and the README's headline from
// the recorded samples. It is the last step of scripts/record, and runs at the root.
package main

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"text/template"

	"example.com/gridlab/bench/internal/catalog"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/report"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/atomicfile"
)

//go:embed readme.tmpl
var readmeSource string

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "record:", err)
		os.Exit(2)
	}
}

func load(dir string) (*table.Ranking, error) {
	file, err := records.Load(dir, nil)
	if err != nil {
		return nil, err
	}
	if file.Run.ID == "" {
		return nil, fmt.Errorf("%s has no %s for its samples", dir, records.RunFile)
	}
	return table.Rank(file, catalog.Scheme(catalog.Problems()))
}

func saveChart(name string, svg []byte) (string, error) {
	link := path.Join("charts", name+".svg")
	return link, cmp.Or(os.MkdirAll("results/charts", 0o777), atomicfile.WriteBytes(path.Join("results", link), svg))
}

func run() error {
	full, err := load("results")
	if err != nil {
		return err
	}
	var winners, rivals, shapes, boards, scale, maps, problems, knights strings.Builder
	report.Ranking(full).WriteSummary(&winners)
	writeRivals(&rivals, full)
	writeScale(&scale, full)
	for _, problem := range full.Problems {
		fmt.Fprintf(&problems, "## %s\n\n", problem.Name)
		if err := report.WriteProblem(&problems, full, problem, saveChart); err != nil {
			return err
		}
	}
	onShapes, err := load("results/shapes")
	if err != nil {
		return err
	}
	writeShapes(&shapes, onShapes)
	times, errTimes := os.ReadFile("results/profiles/cpu.txt")
	bytes, errBytes := os.ReadFile("results/profiles/mem.txt")
	if err := cmp.Or(errTimes, errBytes); err != nil {
		return err
	}
	onMaps, err := load("results/maps")
	if err == nil {
		writeMaps(&maps, onMaps)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	writeBoards(&boards, full, onMaps)
	if err := writeKnights(&knights); err != nil {
		return err
	}
	return errors.Join(writePercolation(full), writePortable(build{full, onMaps}), writeHeadline(full, onShapes, onMaps), atomicfile.Write("results/README.md", func(w io.Writer) error {
		return template.Must(template.New("readme").Parse(readmeSource)).Execute(w, map[string]string{
			"Winners": winners.String(), "Rivals": rivals.String(), "Boards": boards.String(), "Shapes": shapes.String(), "Times": string(times), "Bytes": string(bytes),
			"Scale": scale.String(), "Maps": maps.String(), "Problems": problems.String(), "Knights": knights.String(),
		})
	}))
}
