package count

import (
	"context"
	"errors"
	"maps"
	"os"
	"slices"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
)

// A block is statements that always run together.
type block struct {
	file       build.CountedFile
	start, end position
	statements int
}

// A profile says how often blocks ran.
type profile map[block]float64

// slowdown is the most by which counters slow code down. They are atomic, and stand in the tightest loops.
const slowdown = 30

// record returns the profile of a whole process, which runs a benchmark for some iterations.
func record(ctx context.Context, b *gotest.Benchmark, iterations int, trial gotest.Trial) (_ profile, err error) {
	tree := b.Package.Tree
	if trial.Binary, err = b.Package.CountingBinary(ctx); err != nil {
		return nil, &subject.Dropped{Status: records.Skipped, Reason: "it does not build with -cover: " + err.Error()}
	}
	dir, err := build.NewFolder(tree.Scratch)
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	trial.Length, trial.Args = subject.Benchtime{Count: iterations}, slices.Concat(trial.Args, []string{"-test.gocoverdir=" + dir})
	trial.Timeout = tree.Flags.Patience() + slowdown*b.Discovered().Elapsed
	if _, err := b.Try(ctx, trial); err != nil {
		return nil, err
	}
	p, err := readCounters(dir, tree.CountedFiles())
	if err == nil {
		err = p.checkRange()
	}
	if err != nil {
		return nil, &subject.Dropped{Status: records.Skipped, Reason: err.Error()}
	}
	return p, nil
}

// checkRange fails if a counter is near the end of its 32 bits. That of a run twice as long may then wrap round.
func (p profile) checkRange() error {
	const most = 1 << 30
	for _, count := range p {
		if count > most {
			return errors.New("it runs a line over a billion times, which is too often for Go's counters")
		}
	}
	return nil
}

// add adds a multiple of another profile.
func (p profile) add(other profile, factor float64) profile {
	for b, count := range other {
		if p[b] += factor * count; p[b] == 0 {
			delete(p, b)
		}
	}
	return p
}

// statements counts all that ran.
func (p profile) statements() (sum float64) {
	for b, count := range p {
		sum += count * float64(b.statements)
	}
	return sum
}

// perOperation returns the profile of one operation of a benchmark, by runs of n and of 2n.
func perOperation(ctx context.Context, b *gotest.Benchmark, n int, inOrder bool) (profile, error) {
	// harness is how often a block of the standard library may run more or less, to print other figures.
	const harness = 32
	signs := map[*gotest.Benchmark]float64{b: 1}
	if before := b.Before(); inOrder && len(before) > 0 {
		signs[before[len(before)-1]] = -1
	}
	difference := profile{}
	for last, sign := range signs {
		for iterations, factor := range map[int]float64{n: -sign, 2 * n: sign} {
			p, err := record(ctx, last, iterations, gotest.Trial{InOrder: inOrder})
			if err != nil {
				return nil, err
			}
			difference.add(p, factor)
		}
	}
	maps.DeleteFunc(difference, func(b block, count float64) bool { return b.file.IsStandard && max(count, -count) <= harness })
	return profile{}.add(difference, 1/float64(n)), nil
}
