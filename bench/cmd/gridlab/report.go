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

func (a *app) reportCommand() *cobra.Command {
	var dir string
	cmd := &cobra.Command{
		Use:   "report DIR|FILE",
		Short: "Print the tables of a result folder or benchmark file, and write report.html",
		Args:  takes(1, 1),
		RunE:  func(_ *cobra.Command, args []string) error { return a.report(args[0], dir) },
	}
	cmd.Flags().StringVar(&dir, "out", "", "write the page into this `DIR` (default beside the samples)")
	return cmd
}

func (a *app) report(source, dir string) error {
	file, err := results.Load(source, a.stdin)
	if err != nil {
		return err
	}
	r, err := ranking.New(file, catalog.Scheme(a.problems))
	if err != nil {
		return err
	}
	// A run that was stopped before its first sample still gets a page that says so.
	if len(r.Problems) == 0 && file.Run.Complete {
		return cmp.Or(append(file.Damage, fmt.Errorf("%s: there are no benchmark times in it", file.Name))...)
	}
	report.WriteText(a.stdout, r)
	page := results.ReportPath(source, dir)
	if err := cmp.Or(a.stdout.Flush(), os.MkdirAll(filepath.Dir(page), 0o777)); err != nil {
		return err
	}
	if err := atomicfile.Write(page, func(w io.Writer) error { return report.WriteHTML(w, r) }); err != nil {
		return err
	}
	a.note("wrote " + page)
	return cmp.Or(file.Damage...)
}
