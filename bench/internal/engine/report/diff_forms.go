package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"example.com/gridlab/bench/internal/engine/gate"
	"example.com/gridlab/bench/internal/sys/textio"
)

// writeText prints a table for each package and unit, and ends with the conclusion.
func (d Diff) writeText(w io.Writer) {
	line := func(text string) { fmt.Fprintln(w, textio.Printable(text)) }
	pkg := ""
	for _, table := range d.tables() {
		if table.Package != pkg {
			pkg = table.Package
			line("pkg: " + pkg)
		}
		WriteColumns(w, table.Cells, diffAlignment)
		line("")
	}
	for _, p := range d.Profiles {
		line(fmt.Sprintf("%s profile of %s", p.Kind, gate.Label(p.Package, p.Benchmark)))
		if len(p.Functions) == 0 {
			line("  no function's cost changed clearly")
		} else {
			WriteColumns(w, p.Table(), "l")
		}
		line("  flame graph: " + p.FlameGraph)
		line("  " + shellquote.Join("go", "tool", "pprof", "-diff_base", p.OldProfile, p.NewProfile))
		line("")
	}
	for _, text := range slices.Concat(methodLines(d.New.Run), d.leftOut(), []string{d.tally()}, d.conclusion()) {
		line(text)
	}
}

// writeMarkdown writes a comment for a pull request: what changed, and the rest folded.
func (d Diff) writeMarkdown(w io.Writer) {
	list := func(lines []string) {
		for _, line := range lines {
			fmt.Fprintln(w, "-", markdownText(line))
		}
		if len(lines) > 0 {
			fmt.Fprintln(w)
		}
	}
	before, after := d.sides()
	fmt.Fprintf(w, "### Benchmarks: %s\n\nFrom %s to %s.\n\n", d.tally(), markdownText(before), markdownText(after))
	list(d.conclusion())
	WriteTable(w, d.changes())
	for _, p := range d.Profiles {
		if len(p.Functions) > 0 {
			fmt.Fprintf(w, "The %s profile of %s:\n\n", p.Kind, markdownText(p.Benchmark))
			WriteTable(w, p.Table())
		}
	}
	list(slices.Concat(d.cautions(), d.leftOut()))
	fmt.Fprint(w, "<details><summary>Every comparison</summary>\n\n")
	pkg := ""
	for _, table := range d.tables() {
		if table.Package != pkg {
			pkg = table.Package
			fmt.Fprintf(w, "**%s**\n\n", markdownText(pkg))
		}
		WriteTable(w, table.Cells)
	}
	list(methodLines(d.New.Run))
	fmt.Fprintf(w, "%s\n\n</details>\n", strings.TrimSpace(d.legend()+" "+markdownText(MachineName(d.New.Run.Machine))))
}

//go:embed diff.html
var diffSource string

// WriteHTML writes the diff as one page that loads nothing else. It links to the profiles'
// files, which must lie beside it.
func (d Diff) WriteHTML(w io.Writer) error {
	before, after := d.sides()
	functions := template.FuncMap{"base": filepath.Base, "last": func(cells []string) string { return cells[len(cells)-1] }}
	return template.Must(template.New("diff").Funcs(functions).Parse(diffSource)).Execute(w, struct {
		Diff
		Tally, Before, After, Legend  string
		Conclusion, Cautions, LeftOut []string
		Changes                       [][]string
		Tables                        []diffTable
		Provenance                    [][2]string
	}{d, d.tally(), before, after, d.legend(), d.conclusion(), d.cautions(), d.leftOut(), d.changes(), d.tables(), append(provenance(d.New), methods(d.New.Run)...)})
}
