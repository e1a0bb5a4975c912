package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/gridlab/bench/internal/catalog"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/report"
	"example.com/gridlab/bench/internal/engine/table"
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
			if records.Columns(args[0]) != nil {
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
	file, err := records.Load(source, a.stdin, settings.ignored...)
	if err != nil {
		return err
	}
	r, err := table.Rank(file, catalog.Scheme(a.problems).WithCol(cmp.Or(settings.col, file.Run.Col)))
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
	page := report.Ranking(r)
	errPage := a.writePage(records.ReportPath(source, settings.dir), page.WriteHTML)
	return cmp.Or(page.Write(a.stdout, settings.format), errPage, cmp.Or(file.Damage...))
}

// reportComparison keeps the page that compare wrote, which may have profiles and a verdict.
func (a *app) reportComparison(source string, settings reporting) error {
	d, err := a.loadDiff(records.Columns(source), gating{})
	if err != nil {
		return err
	}
	page := filepath.Join(cmp.Or(settings.dir, source), records.ReportFile)
	if _, err := os.Stat(page); err != nil {
		if err := a.writePage(page, d.Page().WriteHTML); err != nil {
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
