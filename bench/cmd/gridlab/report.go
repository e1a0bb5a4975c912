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
	gating   gating
	format   report.Format
}

func (a *app) reportCommand() *cobra.Command {
	var settings reporting
	cmd := &cobra.Command{
		Use:   "report DIR...|FILE",
		Short: "Print the tables of a result folder or benchmark file, and write report.html",
		Long: "Print the tables of a result folder or benchmark file, and write report.html.\n" +
			"Several folders are the shards of one comparison, which get one verdict, and a page if there is --out.",
		Args: takes(1, records.MaxShards),
		RunE: func(_ *cobra.Command, args []string) error {
			if _, err := os.Stat(filepath.Join(args[0], records.JournalFile)); err == nil {
				return fmt.Errorf("%s holds a bisection, with its %s; the command that made it prints it again, in any --format, and measures nothing", args[0], records.ReportFile)
			}
			if len(args) > 1 || records.Columns(args[0]) != nil {
				return a.reportComparison(args, settings)
			}
			if settings.gating.Thresholds.IsSet() || settings.gating.RequireAll {
				return fmt.Errorf("%s is not the folder of a comparison, so there is nothing to gate; gridlab diff takes two files", args[0])
			}
			return a.report(args[0], settings)
		},
	}
	cmd.Flags().StringVar(&settings.dir, "out", "", "write the page into this `DIR` (default beside the samples)")
	colFlag(cmd, &settings.col, "/impl, or what the run ranked by")
	settings.gating.add(cmd)
	ignoreFlag(cmd, &settings.gating.ignored)
	formatFlag(cmd, &settings.format)
	return cmd
}

func (a *app) report(source string, settings reporting) error {
	file, err := records.Load(source, a.stdin, settings.gating.ignored...)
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
	return cmp.Or(a.printPage(page, settings.format), errPage, cmp.Or(file.Damage...))
}

// reportComparison never replaces a page that compare wrote, which may have profiles.
func (a *app) reportComparison(dirs []string, settings reporting) error {
	sides, err := a.loadShards(dirs, settings.gating)
	if err != nil {
		return err
	}
	d, err := settings.gating.decide(sides)
	if err != nil {
		return err
	}
	page := records.ReportPath(filepath.Join(dirs[0], records.ColumnFile(1)), settings.dir)
	_, errPage := os.Stat(page)
	if (errPage != nil || records.Columns(filepath.Dir(page)) == nil) && (len(dirs) == 1 || settings.dir != "") {
		if err := a.writePage(page, d.Page().WriteHTML); err != nil {
			return err
		}
	}
	return a.printDiff(d, settings.format)
}

func (a *app) loadShards(dirs []string, settings gating) ([]*records.File, error) {
	var shards [][]*records.File
	for _, dir := range dirs {
		paths := records.Columns(dir)
		if paths == nil {
			return nil, fmt.Errorf("%s is not the folder of a comparison; only those of compare --shard can be merged", dir)
		}
		sides, err := a.loadSides(paths, settings)
		if err != nil {
			return nil, err
		}
		shards = append(shards, sides)
	}
	return records.JoinShards(shards)
}

func (a *app) printPage(page report.Page, format report.Format) error {
	if format != report.Text {
		return page.Write(a.stdout, format)
	}
	page.WriteText(a.stdout, a.coloured)
	return nil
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
