// Command record writes results/README.md, its charts and the README's headline from
// the recorded samples. It is the last step of scripts/record, and runs at the root.
package main

import (
	"bytes"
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

	"example.com/gridlab/bench/internal/analysis"
	"example.com/gridlab/bench/internal/atomicfile"
	"example.com/gridlab/bench/internal/report"
	"example.com/gridlab/bench/internal/results"
)

//go:embed readme.tmpl
var readmeSource string

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "record:", err)
		os.Exit(2)
	}
}

func load(dir string) (*analysis.Report, error) {
	file, run, err := results.Load(dir, nil)
	if err != nil {
		return nil, err
	}
	if run == nil {
		return nil, fmt.Errorf("%s has no %s for its samples", dir, results.RunFile)
	}
	return analysis.New(file, run), nil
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
	var winners, peers, scale, maps, cores, knights strings.Builder
	report.WriteWinners(&winners, full)
	writePeers(&peers, full)
	writeScale(&scale, full)
	for _, core := range full.Cores {
		fmt.Fprintf(&cores, "## %s\n\n", core.Name)
		if err := report.WriteCore(&cores, core, saveChart); err != nil {
			return err
		}
	}
	onMaps, err := load("results/maps")
	if err == nil {
		writeMaps(&maps, onMaps)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := writeKnights(&knights); err != nil {
		return err
	}
	return cmp.Or(writeHeadline(full), atomicfile.Write("results/README.md", func(w io.Writer) error {
		return template.Must(template.New("readme").Parse(readmeSource)).Execute(w, map[string]string{
			"Winners": winners.String(), "Peers": peers.String(), "Scale": scale.String(), "Maps": maps.String(), "Cores": cores.String(), "Knights": knights.String(),
		})
	}))
}

// writeHeadline replaces what stands between the README's two markers.
func writeHeadline(r *analysis.Report) error {
	const start, end = "<!-- scripts/record writes from here -->\n", "<!-- to here -->\n"
	readme, err := os.ReadFile("README.md")
	if err != nil {
		return err
	}
	before, rest, hasStart := bytes.Cut(readme, []byte(start))
	_, after, hasEnd := bytes.Cut(rest, []byte(end))
	if !hasStart || !hasEnd {
		return errors.New("README.md has lost the markers round its headline")
	}
	return atomicfile.Write("README.md", func(w io.Writer) error {
		fmt.Fprintf(w, "%s%s\n", before, start)
		writeMatches(w, r, headline)
		fmt.Fprintf(w, "One thread of %s. Brackets are 95%% intervals.\n\n%s%s", report.MachineName(r.Run.Machine), end, after)
		return nil
	})
}
