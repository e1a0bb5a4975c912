package project

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"example.com/gridlab/bench/internal/engine/bisect"
	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/reach"
	"example.com/gridlab/bench/internal/engine/records"
)

// History is the lab in which a bisection measures the module's commits.
type History struct {
	*build.History
	// Run describes the machine and the command.
	Run records.Run

	project  *Project
	analyser *reach.Analyser
	programs map[*build.Tree]map[string]build.Program
}

// History finds the commits from an old revision to a new one, which may be "".
func (p *Project) History(ctx context.Context, old, last string) (*History, error) {
	h := &History{
		Run: records.NewRun(p.Command), project: p, analyser: reach.NewAnalyser(),
		programs: map[*build.Tree]map[string]build.Program{},
	}
	err := untilStopped(ctx, func() (err error) {
		h.History, err = p.workshop.History(ctx, old, last)
		return err
	})
	if err != nil {
		return nil, p.workshop.Plain(err)
	}
	if !slices.ContainsFunc(h.Lead.Packages, func(pkg *build.Package) bool { return len(pkg.Functions()) > 0 }) {
		return nil, p.noBenchmarks(h.Lead)
	}
	h.Run.Machine.Commit, h.Run.Machine.Go = "", h.Lead.Go.GOVERSION
	h.Identity = fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, h.Identity, h.Run.Machine, p.Method)))
	return h, nil
}

// Measure samples each benchmark at those of the commits where a change can reach it.
func (h *History) Measure(ctx context.Context, q bisect.Question) (bisect.Answer, error) {
	h.project.meter.Note(q.Doing)
	in := &inquiry{History: h, Question: q, Answer: bisect.Answer{Notes: h.project.workshop.Notes}}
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
