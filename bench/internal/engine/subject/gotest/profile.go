package gotest

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
)

// Profile records a run of the benchmark, and one of two iterations that shows its set-up.
func (b *Benchmark) Profile(ctx context.Context, kind subject.ProfileKind, slot subject.Slot) (subject.Profile, error) {
	// With 2, a benchmark that loops over b.N is set up twice, as it is in a longer run.
	const fewest = 2
	operations := int(min(max(float64(b.Length.Usual)/b.pilot.cost, 1), maxIterations))
	operations = cmp.Or(b.Package.tree.Flags.Benchtime.Count, operations)
	file := b.Package.binary + ".pprof"
	args := []string{"-test." + string(kind) + "profile=" + file}
	if kind == subject.Memory {
		// Recording every allocation is exact, but slow if there are many.
		const samples, coarsest = 100_000, 512 << 10
		rate := min(max(b.pilot.bytes*float64(operations)/samples, 1), coarsest)
		if b.pilot.bytes == 0 {
			rate = coarsest
		}
		args = append(args, fmt.Sprintf("-test.memprofilerate=%.0f", rate))
	}
	record := func(iterations int) ([]byte, error) {
		if _, err := b.try(ctx, iterations, proc.Command{CPU: slot.CPU, Timeout: b.allowance(iterations, slot)}, args...); err != nil {
			return nil, err
		}
		return os.ReadFile(file)
	}
	data, err := record(fewest + operations)
	if err != nil {
		return subject.Profile{}, err
	}
	baseline, err := record(fewest)
	return subject.Profile{Data: data, Baseline: baseline, Operations: operations, Loop: "testing.(*B).runN", Source: b.Package.tree.Source}, err
}
