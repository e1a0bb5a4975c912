package profiler

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"example.com/gridlab/bench/internal/engine/compiler"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/atomicfile"
)

// Difference is how the profile of a benchmark changed between two sides. It has only what noise
// does not explain, and each list has the largest change first.
type Difference struct {
	records.Name
	// Variant is that of the new side.
	Variant string `json:"variant,omitempty"`
	// Kind says whether costs are nanoseconds of CPU time or of waiting, or allocated bytes.
	Kind   subject.ProfileKind `json:"kind"`
	Rounds int                 `json:"rounds"`
	Total  Cost                `json:"total"`
	// Accounted is the share of the total's change that the functions add up to. It is nil if that is not clear of 0.
	Accounted *float64   `json:"accounted"`
	Decisions []Decision `json:"decisions"`
	Functions []Change   `json:"functions"`
	// MayWait is true if CPU time does not account for the change in the benchmark's time.
	MayWait bool `json:"may_wait,omitempty"`
	// These are the paths of its files.
	FlameGraph string `json:"flame_graph"`
	OldProfile string `json:"old_profile"`
	NewProfile string `json:"new_profile"`
}

// Sides are the old and the new version of a benchmark.
type Sides interface {
	// Profile takes a round of both, each time in a new layout.
	Profile(ctx context.Context) ([2]subject.Profile, error)
	Decisions(ctx context.Context) ([2][]compiler.Decision, error)
}

// Explain profiles a benchmark until most of its change is placed, or for long enough. It writes
// the profile of each side, with its source, and their differential flame graph.
func (f *Files) Explain(ctx context.Context, name records.Name, sides Sides) (Difference, error) {
	const enough = 0.6
	d, r := Difference{Name: name, Kind: f.kind, Decisions: []Decision{}}, &rounds{alignments: map[string]*alignment{}}
	for _, look := range looks {
		for r.count() < look {
			profiles, err := sides.Profile(ctx)
			if err != nil {
				return d, err
			}
			if err := r.add(profiles); err != nil {
				return d, fmt.Errorf("the profile of %s: %w", name.Benchmark, err)
			}
		}
		d.Rounds, d.Total, d.Functions = r.count(), r.total(), r.changedFunctions()
		if d.Accounted = d.accounted(); d.Accounted != nil && *d.Accounted >= enough || f.kind == subject.Memory && d.Total.Low == d.Total.High {
			break
		}
	}
	for i := range d.Functions {
		r.addLines(&d.Functions[i])
	}
	// Resting on a function keeps the chance of any false row at that of one family.
	if len(d.Functions) > 0 && f.kind != subject.Wait {
		decisions, err := sides.Decisions(ctx)
		if err != nil {
			return d, err
		}
		d.Decisions = r.changedDecisions(decisions, d.Functions[0].Cost)
	}
	return d, f.writeDifference(&d, r)
}

// SetAgainst takes the nanoseconds by which the benchmark's time changed.
func (d *Difference) SetAgainst(change float64) {
	d.MayWait = d.Kind == subject.CPU && change != 0 && d.Total.change()/change < 0.5
}

func (d Difference) accounted() *float64 {
	if d.Total.Low <= 0 && 0 <= d.Total.High {
		return nil
	}
	sum := 0.0
	for _, c := range d.Functions {
		sum += c.change()
	}
	return new(math.Round(100*sum/d.Total.change()) / 100)
}

func (f *Files) writeDifference(d *Difference, r *rounds) error {
	before, errBefore := merge(r.recordings[oldSide])
	after, errAfter := merge(r.recordings[newSide])
	if err := cmp.Or(errBefore, errAfter); err != nil {
		return fmt.Errorf("the profile of %s: %w", d.Benchmark, err)
	}
	stem := f.stem(d.Benchmark)
	d.FlameGraph, d.OldProfile, d.NewProfile = stem+".html", stem+".old.pprof", stem+".new.pprof"
	graph := &flameGraph{Benchmark: d.Benchmark, Differential: true, root: callTree(before, after), amount: f.amount}
	return errors.Join(
		f.writeProfile(d.OldProfile, before, before.operations, f.keepSource), f.writeProfile(d.NewProfile, after, before.operations, f.keepSource),
		atomicfile.Write(d.FlameGraph, graph.write))
}
