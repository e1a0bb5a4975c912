package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/project"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/report"
	"example.com/gridlab/bench/internal/engine/schedule"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/human"
)

// comparing is the settings of gridlab compare.
type comparing struct {
	projectFlags
	variants build.Variants
	scope    project.Scope
	dryRun   bool
	watches  bool
	budget   time.Duration
	gating   gating
	profile  subject.ProfileKind
}

func (a *app) compareCommand() *cobra.Command {
	var c comparing
	cmd := &cobra.Command{
		Use:   "compare REV|DIR|last [PACKAGE...] [flags] [-- GO-TEST-FLAG...]",
		Short: "Compare the benchmarks of any Go module between revisions or settings",
		Long: "Build a git revision and the working tree, run the benchmarks that the change can reach in paired rounds, and say what changed.\n" +
			"PACKAGE and --bench mean what they mean to go test. Every side runs in a temporary copy.\n" +
			"A branch that is behind REV is compared with their merge base. REV may also be a range, A..B or A...B.\n" +
			"A result folder stands for the code that it measured, uncommitted changes included, and last for the newest one.",
		Example: "  gridlab compare HEAD\n  gridlab compare main ./parser --bench Parse --fail-above 5% --profile cpu -- -tags fast\n" +
			"  gridlab compare . --with GOAMD64=v3 --with GOGC=400\n  gridlab compare main --new try-a --new try-b",
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			own, goTest := splitAtDash(cmd, args)
			if len(own) == 0 || own[0] == "" {
				return fmt.Errorf("name the revision to compare with, such as HEAD; usage: %s", cmd.UseLine())
			}
			c.variants.Old, c.Destination = own[0], a.destination(c.dir, "compare-")
			c.resumes = c.watches
			return a.withProject(&c.projectFlags, own[1:], goTest, func(ctx context.Context, p *project.Project) error {
				if c.watches {
					return a.watch(ctx, p, c)
				}
				return a.compare(ctx, p, c)
			})
		},
	}
	c.add(cmd)
	c.scope.Tests = table.AllTests
	cmd.Flags().StringArrayVar(&c.variants.New, "new", nil, "take this `REV` as a new side; may be repeated (default the working tree, which is .)")
	cmd.Flags().StringArrayVar(&c.variants.With, "with", nil, "take each new side with these `SETTINGS`: NAME=value and flags of go test; may be repeated")
	cmd.Flags().Var(&c.scope.Tests, "tests", testsUsage)
	cmd.Flags().BoolVar(&c.scope.All, "all", false, "also sample the benchmarks that the change cannot reach")
	cmd.Flags().Var(&c.scope.Shard, "shard", "take only this share of the benchmark functions; gridlab report merges the shares")
	budgetFlag(cmd, &c.budget, "what that leaves unjudged")
	cmd.Flags().BoolVar(&c.dryRun, "dry-run", false, "say which benchmarks would be sampled, which would get a look, and why")
	c.gating.add(cmd)
	cmd.Flags().Var(&c.profile, "profile", "for each benchmark that changed, name the functions that did")
	c.countFlag(cmd)
	c.noCountFlag(cmd)
	cmd.Flags().BoolVar(&c.watches, "watch", false, "measure again on every save, against REV and against the previous attempt")
	for _, other := range []string{"new", "with", "shard", "dry-run"} {
		cmd.MarkFlagsMutuallyExclusive("watch", other)
	}
	cmd.MarkFlagsMutuallyExclusive("count", "no-count")
	cmd.MarkFlagsMutuallyExclusive("count", "profile")
	return cmd
}

func (a *app) compare(ctx context.Context, p *project.Project, c comparing) error {
	d, _, stopped := a.sample(ctx, p, c)
	if d.Diff == nil {
		return stopped
	}
	return cmp.Or(stopped, a.printDiff(d, c.format))
}

// sample returns a comparison and its folder, as far as it got. There is none after a dry run, which it prints.
func (a *app) sample(ctx context.Context, p *project.Project, c comparing) (d report.Diff, dir string, stopped error) {
	ctx, release := schedule.WithBudget(ctx, c.budget)
	defer release()
	isOutOfTime := func(err error) bool { return err != nil && errors.Is(context.Cause(ctx), schedule.ErrOutOfTime) }
	comparison, err := p.Compare(ctx, c.variants, c.scope)
	if err == nil && c.dryRun {
		err = comparison.Preview(ctx)
	}
	switch {
	case isOutOfTime(err):
		return d, "", fmt.Errorf("%w before any benchmark was chosen", schedule.ErrOutOfTime)
	case err != nil:
		return d, "", err
	case c.dryRun:
		return d, "", a.printPage(report.DryRun(comparison.Choice, comparison.Notes()), c.format)
	}
	stopped = comparison.Sample(ctx, c.gating.Gate)
	if isOutOfTime(stopped) {
		return d, "", fmt.Errorf("%w before any sample, so it leaves unjudged %s", schedule.ErrOutOfTime, human.Listed(comparison.ChosenNames()))
	}
	if comparison.Dir == "" || stopped != nil && !errors.Is(stopped, context.Canceled) {
		return d, "", stopped
	}
	columns := records.Columns(comparison.Dir)
	if c.variants.Previous != "" {
		// That has had its own report.
		columns = columns[:len(columns)-1]
	}
	if d, err = a.loadDiff(columns, c.gating); err != nil {
		return report.Diff{}, "", err
	}
	if c.profile != "" && stopped == nil {
		if d.Profiles, stopped = comparison.Profile(ctx, d.Diff, c.profile); isOutOfTime(stopped) {
			d.Notes, stopped = append(d.Notes, "the --budget ran out before all profiles were taken"), nil
		}
	}
	if err := a.writePage(filepath.Join(comparison.Dir, records.ReportFile), d.Page().WriteHTML); err != nil {
		return report.Diff{}, "", err
	}
	// A benchmark that fails is a negative verdict here, with or without a threshold.
	d.Rejected = d.Rejected || len(d.Failed) > 0
	return d, comparison.Dir, stopped
}
