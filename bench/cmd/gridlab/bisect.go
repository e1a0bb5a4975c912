package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"example.com/gridlab/bench/internal/engine/bisect"
	"example.com/gridlab/bench/internal/engine/project"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/report"
	"example.com/gridlab/bench/internal/engine/schedule"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/human"
)

// bisecting is the settings of gridlab bisect.
type bisecting struct {
	projectFlags
	old, last   string
	above       table.Threshold
	every       bool
	tests       table.Tests
	budget      time.Duration
	goTestFlags []string
}

func (a *app) bisectCommand() *cobra.Command {
	b := bisecting{projectFlags: projectFlags{resumes: true}, tests: table.AllTests, above: table.Threshold{Fraction: stats.DefaultThreshold, IsSet: true}}
	cmd := &cobra.Command{
		Use:   "bisect REV [PACKAGE...] [flags] [-- GO-TEST-FLAG...]",
		Short: "Find the commits that made benchmarks slower or faster",
		Long: "Compare a git revision with the working tree, and find the commits between them at which each benchmark changed.\n" +
			"Commits run in temporary copies, and one that lacks a benchmark gets the newest. REV may also be a range, A..B.\n" +
			"A search that was stopped goes on if it is run again with the same --out.",
		Example:               "  gridlab bisect v1.4.0 ./parser --bench Parse\n  gridlab bisect v1.4.0 --new v1.5.0 --every --out history",
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			own, goTest := splitAtDash(cmd, args)
			switch {
			case len(own) == 0 || own[0] == "":
				return fmt.Errorf("name the revision to start from, such as v1.4.0; usage: %s", cmd.UseLine())
			case cmd.Flags().Changed("new") && b.last == "":
				return errors.New("--new must not be empty; as a revision, . is the working tree")
			case b.Rounds > 0 && b.Rounds < stats.MinRounds:
				return fmt.Errorf("--rounds is %d, and a step needs %d", b.Rounds, stats.MinRounds)
			}
			b.old, b.goTestFlags, b.Destination = own[0], goTest, a.destination(b.dir, "bisect-")
			return a.withProject(&b.projectFlags, own[1:], goTest, func(ctx context.Context, p *project.Project) error { return a.bisect(ctx, p, b) })
		},
	}
	b.add(cmd)
	b.countFlag(cmd)
	cmd.Flags().StringVar(&b.last, "new", "", "end at this `REV` (default the working tree, which is .)")
	cmd.Flags().Var(&b.above, "above", "look for changes of more than this, in either direction")
	cmd.Flags().BoolVar(&b.every, "every", false, "measure each commit that can reach a benchmark, which finds a slowdown that a later gain hides")
	cmd.Flags().Var(&b.tests, "tests", testsUsage)
	budgetFlag(cmd, &b.budget, "the ranges that are left")
	return cmd
}

func (a *app) bisect(ctx context.Context, p *project.Project, b bisecting) error {
	ctx, release := schedule.WithBudget(ctx, b.budget)
	defer release()
	history, err := p.History(ctx, b.old, b.last, b.tests, b.above.Fraction)
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	dir, err := p.Destination()
	if err != nil {
		return err
	}
	journal, err := bisect.OpenJournal(history, dir, history.Identity, p.Command)
	if err != nil {
		return err
	}
	if earlier := journal.Earlier(); earlier > 0 {
		a.note("going on from the " + human.Plural(earlier, "measurement") + " there")
	}
	found, stopped := bisect.Search{Commits: history.Commits, Above: b.above.Fraction, Every: b.every}.Run(ctx, journal)
	if stopped != nil && ctx.Err() == nil && !found.AreCompared || errors.Is(stopped, bisect.ErrUselessEnd) {
		return errors.Join(stopped, journal.Abandon())
	}
	page := report.History{Findings: found, Run: history.Run, Explain: func(s bisect.Step) string { return b.explain(s, history) }}.Page()
	errPage := a.writePage(filepath.Join(dir, records.ReportFile), page.WriteHTML)
	if err := cmp.Or(a.printPage(page, b.format), errPage); err != nil || stopped == nil {
		return err
	}
	a.note("to go on, run it again with " + shellquote.Join("--out", dir))
	return cmp.Or(context.Cause(ctx), stopped)
}

// explain returns the comparison that explains a step.
func (b bisecting) explain(s bisect.Step, history *project.History) string {
	words := []string{"gridlab", "compare", s.Parent.String()}
	// The first new side gives all their tests.
	if s.Tests[1] == bisect.Borrowed {
		words = append(words, "--tests", "new", "--new", history.Commits[len(history.Commits)-1].String())
	} else if b.tests != table.AllTests {
		words = append(words, "--tests", b.tests.String())
	}
	kind := subject.CPU
	if s.Series.Unit == records.UnitBytes || s.Series.Unit == records.UnitAllocs {
		kind = subject.Memory
	}
	chosen := gotest.Exactly(records.WithoutProcs(s.Benchmark))
	if s.IsInOrder {
		chosen = cmp.Or(b.Flags.Bench, ".")
	}
	words = append(words, "--new", s.Commit.String(), s.Package, "--bench", chosen)
	if s.Series.Unit == records.UnitStatements {
		words = append(words, "--count")
	} else {
		words = append(words, "--profile", kind.String())
	}
	if benchtime := b.Flags.Benchtime.String(); benchtime != "" {
		words = append(words, "--benchtime", benchtime)
	}
	if len(b.goTestFlags) > 0 {
		words = slices.Concat(words, []string{"--"}, b.goTestFlags)
	}
	return shellquote.Join(words...)
}
