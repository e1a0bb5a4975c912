package project

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/bisect"
	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/reach"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/checkout"
)

// History is the lab in which a bisection measures the module's commits.
type History struct {
	*build.History
	// Run describes the machine and the command.
	Run records.Run

	project  *Project
	analyser *reach.Analyser
	tests    table.Tests
	// above is the fraction by which a benchmark must change.
	above float64
	// written has the functions that the user has edited since the last commit, and nothing else. They are
	// meant for this search, so every commit runs them.
	written map[records.Name]bool
}

// History finds the commits from an old revision to a new one, which may be "".
func (p *Project) History(ctx context.Context, old, last string, tests table.Tests, above float64) (*History, error) {
	h := &History{Run: records.NewRun(p.Command), project: p, analyser: reach.NewAnalyser(), tests: tests, above: above, written: map[records.Name]bool{}}
	err := untilStopped(ctx, func() (err error) {
		if h.History, err = p.workshop.History(ctx, old, last); err != nil {
			return err
		}
		return h.findWritten(ctx)
	})
	if err != nil {
		return nil, p.workshop.Plain(err)
	}
	if !slices.ContainsFunc(h.Lead.Packages, func(pkg *build.Package) bool { return len(pkg.Functions()) > 0 }) {
		return nil, p.noBenchmarks(h.Lead)
	}
	h.Run.Machine.Commit, h.Run.Machine.Go = "", h.Lead.Go.GOVERSION
	if tests != table.AllTests {
		h.Identity += tests.String()
	}
	if p.OnlyCounts {
		h.Identity += records.UnitStatements
	}
	h.Identity = fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, h.Identity, h.Run.Machine, p.Method)))
	return h, nil
}

func (h *History) findWritten(ctx context.Context) error {
	last := h.Commits[len(h.Commits)-1]
	if last.Hash != checkout.Uncommitted || h.tests != table.AllTests {
		return nil
	}
	head, err := h.Copy(ctx, last.Parents[0])
	if _, isBroken := errors.AsType[build.Broken](err); isBroken {
		return nil
	} else if err != nil {
		return err
	}
	isCode := func(file string) bool { return strings.HasSuffix(file, ".go") && !strings.HasSuffix(file, "_test.go") }
	if slices.ContainsFunc(h.Lead.ChangedFiles(head), isCode) {
		return nil
	}
	for _, p := range h.Lead.Packages {
		for _, function := range h.editOf(p, head.Package(p.Row)).changed {
			h.written[records.Name{Package: p.Row, Benchmark: function}] = true
		}
	}
	return nil
}

// editOf returns what another version of a package, which may be nil, does not have as this one has it.
func (h *History) editOf(p, other *build.Package) edit {
	return editOf(p, other, func() *reach.Choice { return h.analyser.Choose([]build.Program{other.Program(), p.Program()}, nil) })
}

// Measure samples each benchmark at those of the commits where a change can reach it.
func (h *History) Measure(ctx context.Context, q bisect.Question) (bisect.Answer, error) {
	h.project.meter.Note(q.Doing)
	in := newInquiry(h, q)
	// The notes of one commit would be those of many.
	defer func(notes []string) { h.project.workshop.Notes = notes }(h.project.workshop.Notes)
	err := untilStopped(ctx, func() error {
		for _, stage := range []func(context.Context) error{in.copy, in.findVersions, in.build} {
			// A stage that is stopped may take its commits for broken.
			if err := errors.Join(stage(ctx), ctx.Err()); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil {
		err = in.sample(ctx)
	}
	if err != nil {
		return bisect.Answer{}, h.project.workshop.Plain(err)
	}
	return in.Answer, nil
}
