// Package measure checks and times benchmarks, each time in a fresh process.
package measure

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/progress"
	"example.com/gridlab/bench/internal/results"
	"example.com/gridlab/bench/internal/suite"
)

// Side is a build of gridlab, and the folder that its samples go to.
type Side struct {
	Executable string
	Folder     *results.Folder
}

// Plan is a run. With several sides, each round takes every benchmark on each.
type Plan struct {
	Timing
	Groups []suite.Group
	Sides  []Side
	Rounds int
}

// entrant is a subject in a run.
type entrant struct {
	*Subject
	folder *results.Folder
	// A control and its twin share a subject and a record.
	// The twin's samples go nowhere else.
	control *results.Control
	isTwin  bool
}

// runner is the state of a run.
type runner struct {
	Plan
	meter *progress.Meter
	done  int64
	heats [][]*entrant // one for each case
}

// Run checks every answer, and then measures in rounds. A contender that fails is
// recorded and dropped. However the run ends, the folders are closed with all that
// was measured. It returns ctx's error if it was stopped.
func (p Plan) Run(ctx context.Context, notes io.Writer) (err error) {
	r := &runner{Plan: p}
	total := 0
	for _, group := range p.Groups {
		total += len(group.Contenders) * len(p.Sides) * (p.Rounds + 1)
	}
	r.meter = progress.New(notes, int64(total))
	defer r.meter.Clear()
	defer func() { err = cmp.Or(r.close(err == nil), err) }()
	inputs, err := os.MkdirTemp("", "gridlab-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(inputs) }()

	for _, group := range p.Groups {
		if err := r.check(ctx, group, inputs); err != nil {
			return err
		}
	}
	r.chooseControls()
	for round := range p.Rounds {
		for _, heat := range r.heats {
			for _, i := range rand.Perm(len(heat)) {
				if err := r.measure(ctx, heat[i], round); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (r *runner) check(ctx context.Context, group suite.Group, inputs string) error {
	built, err := Build(group, inputs)
	if err != nil {
		return err
	}
	var heat []*entrant
	for _, contender := range group.Contenders {
		for _, side := range r.Sides {
			r.done++
			r.meter.Update(r.done, "checking answers: "+group.Core.Name)
			e := &entrant{Subject: &Subject{Built: built, Contender: contender.Name, Executable: side.Executable}, folder: side.Folder}
			side.Folder.Run.Ideas[contender.Name] = contender.Idea
			outcome, err := e.Check(ctx, r.Timing)
			if err := cmp.Or(err, r.drop(e, outcome)); err != nil {
				return err
			}
			heat = append(heat, e)
		}
	}
	r.heats = append(r.heats, heat)
	return nil
}

// drop takes an entrant out of the run if it has an outcome.
func (r *runner) drop(e *entrant, outcome *results.Outcome) error {
	if outcome == nil {
		return nil
	}
	e.dropped = outcome
	e.folder.Run.Outcomes = append(e.folder.Run.Outcomes, *outcome)
	if outcome.Status != results.Skipped {
		r.meter.Note(outcome.String())
	}
	return e.folder.SaveRun()
}

// chooseControls gives each core a twin of its last contender, on the first case
// that is nearest the usual size.
func (r *runner) chooseControls() {
	distance := func(heat int) float64 { return math.Abs(math.Log(float64(r.heats[heat][0].Case.N) / suite.UsualSize)) }
	order := make([]int, len(r.heats))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
	covered := map[string]bool{}
	for _, heat := range order {
		for _, e := range slices.Backward(r.heats[heat]) {
			if e.dropped == nil && !covered[e.Core.Name] {
				covered[e.Core.Name] = true
				e.control = &results.Control{Benchmark: e.Name()}
				e.folder.Run.Controls = append(e.folder.Run.Controls, e.control)
				r.heats[heat] = append(r.heats[heat], &entrant{Subject: e.Subject, folder: e.folder, control: e.control, isTwin: true})
			}
		}
	}
}

func (r *runner) measure(ctx context.Context, e *entrant, round int) error {
	if !e.isTwin {
		r.done++
	}
	if e.dropped != nil {
		return nil
	}
	r.meter.Update(r.done, fmt.Sprintf("round %d of %d: %s", round+1, r.Rounds, e.Core.Name))
	reply, outcome, err := e.Time(ctx, r.Timing, Job{})
	if err != nil || outcome != nil {
		return cmp.Or(err, r.drop(e, outcome))
	}
	sample := e.sample(reply)
	if e.isTwin {
		e.control.Second = append(e.control.Second, sample.Values[0].Value)
		return e.folder.SaveRun()
	}
	if e.control != nil {
		e.control.First = append(e.control.First, sample.Values[0].Value)
	}
	return e.folder.Add(sample)
}

func (s *Subject) sample(reply Reply) results.Sample {
	n := max(reply.Iterations, 1)
	nanoseconds := float64(reply.Elapsed) / float64(n)
	values := []benchfmt.Value{
		{Value: rounded(nanoseconds), Unit: "ns/op"},
		{Value: rounded(nanoseconds / float64(s.items)), Unit: "ns/" + s.Core.Item},
		{Value: float64(reply.Bytes / uint64(n)), Unit: results.UnitBytes},
		{Value: float64(reply.Allocs / uint64(n)), Unit: results.UnitAllocs},
	}
	if reply.PeakBytes > 0 {
		values = append(values, benchfmt.Value{Value: float64(reply.PeakBytes), Unit: results.UnitPeak})
	}
	return results.Sample{Package: s.Core.Package, Name: s.sampleName(), Iterations: n, Values: values}
}

// rounded keeps five significant digits, which is far finer than the noise.
func rounded(v float64) float64 {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'e', 4, 64), 64)
	return short
}

// close leaves out every sample of a contender that was wrong even once.
func (r *runner) close(complete bool) (err error) {
	for _, side := range r.Sides {
		var order []string
		for _, e := range slices.Concat(r.heats...) {
			if e.folder == side.Folder && !e.isTwin && (e.dropped == nil || e.dropped.Status != results.Wrong) {
				order = append(order, e.sampleName())
			}
		}
		side.Folder.Run.Complete = complete
		err = cmp.Or(err, side.Folder.Close(order))
	}
	return err
}
