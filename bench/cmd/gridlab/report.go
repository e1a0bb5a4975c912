package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/gridlab/bench/internal/catalog"
	"example.com/gridlab/bench/internal/engine/ranking"
	"example.com/gridlab/bench/internal/engine/report"
	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/sys/atomicfile"
)

// reporting is the settings of gridlab report.
type reporting struct {
	dir, col string
	ignored  []string
	format   report.Format
}

func (a *app) reportCommand() *cobra.Command {
	var settings reporting
	cmd := &cobra.Command{
		Use:   "report DIR|FILE",
		Short: "Print the tables of a result folder or benchmark file, and write report.html",
		Args:  takes(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			if results.IsComparison(args[0]) {
				return a.reportComparison(args[0], settings)
			}
			return a.report(args[0], settings)
		},
	}
	cmd.Flags().StringVar(&settings.dir, "out", "", "write the page into this `DIR` (default beside the samples)")
	colFlag(cmd, &settings.col, "/impl, or what the run ranked by")
	ignoreFlag(cmd, &settings.ignored)
	formatFlag(cmd, &settings.format)
	return cmd
}

func (a *app) report(source string, settings reporting) error {
	file, err := results.Load(source, a.stdin, settings.ignored...)
	if err != nil {
		return err
	}
	r, err := ranking.New(file, catalog.Scheme(a.problems).WithCol(cmp.Or(settings.col, file.Run.Col)))
	switch {
	case err != nil:
	// A run that was stopped before its first sample still gets a page that says so.
	case len(r.Problems) == 0 && file.Run.Complete:
		err = cmp.Or(append(file.Damage, fmt.Errorf("%s: there are no benchmark times in it", file.Name))...)
	case settings.col != "":
		err = r.ExpectRivals()
	}
	if err != nil {
		return err
	}
	errPage := a.writePage(results.ReportPath(source, settings.dir), func(w io.Writer) error { return report.WriteHTML(w, r) })
	return cmp.Or(settings.format.WriteRanking(a.stdout, r), errPage, cmp.Or(file.Damage...))
}

// reportComparison keeps the page that compare wrote, which may have profiles and a verdict.
func (a *app) reportComparison(source string, settings reporting) error {
	d, err := a.loadSides(source, gating{})
	if err != nil {
		return err
	}
	page := filepath.Join(cmp.Or(settings.dir, source), results.ReportFile)
	if _, err := os.Stat(page); err != nil {
		if err := a.writePage(page, d.WriteHTML); err != nil {
			return err
		}
	}
	return a.printDiff(d, settings.format)
}

func (a *app) writePage(path string, write func(io.Writer) error) error {
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		err = atomicfile.Write(path, write)
	}
	if err == nil {
		a.note("wrote " + path)
	}
	return err
}
