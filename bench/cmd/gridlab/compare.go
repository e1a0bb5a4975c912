package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/project"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
)

// comparing is the settings of gridlab compare.
type comparing struct {
	projectFlags
	oldRevision, newRevision string
	gating                   gating
	profile                  subject.ProfileKind
}

func (a *app) compareCommand() *cobra.Command {
	var c comparing
	cmd := &cobra.Command{
		Use:   "compare REV [PACKAGE...] [flags] [-- GO-TEST-FLAG...]",
		Short: "Compare the benchmarks of any Go module with those of an earlier revision",
		Long: "Build a git revision and the working tree, run their benchmarks in paired rounds, and say what changed.\n" +
			"PACKAGE and --bench mean what they mean to go test. Both sides run in temporary copies.",
		Example:               "  gridlab compare HEAD\n  gridlab compare main ./parser --bench Parse --fail-above 5% --profile cpu -- -tags fast",
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			own, goTest := splitAtDash(cmd, args)
			if len(own) == 0 || own[0] == "" {
				return fmt.Errorf("name the revision to compare with, such as HEAD; usage: %s", cmd.UseLine())
			}
			c.oldRevision, c.Destination = own[0], a.destination(c.dir, "compare-")
			return a.withProject(&c.projectFlags, own[1:], goTest, func(ctx context.Context, p *project.Project) error { return a.compare(ctx, p, c) })
		},
	}
	c.add(cmd)
	cmd.Flags().StringVar(&c.newRevision, "new", "", "take this `REV` as the new side (default the working tree)")
	c.gating.add(cmd)
	cmd.Flags().Var(&c.profile, "profile", "for each benchmark that changed, name the functions that did")
	return cmd
}

func (a *app) compare(ctx context.Context, p *project.Project, c comparing) error {
	comparison, err := p.Compare(ctx, []build.Variant{{Revision: c.oldRevision}, {Revision: c.newRevision}})
	if err != nil {
		return err
	}
	stopped := comparison.Sample(ctx, c.gating.threshold.OrDefault())
	if comparison.Dir == "" || stopped != nil && !errors.Is(stopped, context.Canceled) {
		return stopped
	}
	d, err := a.loadDiff(records.Columns(comparison.Dir), c.gating)
	if err != nil {
		return err
	}
	if c.profile != "" && stopped == nil {
		d.Profiles, stopped = comparison.Profile(ctx, d.Diff, c.profile)
	}
	if err := a.writePage(filepath.Join(comparison.Dir, records.ReportFile), d.Page().WriteHTML); err != nil {
		return err
	}
	// A benchmark that fails is a negative verdict here, with or without a threshold.
	d.Rejected = d.Rejected || len(d.Failed) > 0
	return cmp.Or(stopped, a.printDiff(d, c.format))
}
