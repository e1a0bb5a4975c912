package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/gridlab/bench/internal/analysis"
	"example.com/gridlab/bench/internal/atomicfile"
	"example.com/gridlab/bench/internal/report"
	"example.com/gridlab/bench/internal/results"
	"example.com/gridlab/bench/internal/suite"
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
	file, run, err := results.Load(source, a.stdin)
	if err != nil {
		return err
	}
	r := analysis.New(file, run)
	if len(r.Cores) == 0 && run == nil {
		return cmp.Or(append(file.Damage, fmt.Errorf("%s: there are no benchmark times in it", file.Name))...)
	}
	if run == nil {
		r.Ideas = suite.Ideas(a.cores)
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
