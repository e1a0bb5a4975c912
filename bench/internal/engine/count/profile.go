package count

import (
	"context"
	"errors"
	"math"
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

// growth returns what a process runs for 2n iterations of a benchmark, less what it runs for n.
func growth(ctx context.Context, b *gotest.Benchmark, n int, inOrder bool) (profile, error) {
	short, err := record(ctx, b, n, gotest.Trial{InOrder: inOrder})
	if err != nil {
		return nil, err
	}
	long, err := record(ctx, b, 2*n, gotest.Trial{InOrder: inOrder})
	if err != nil {
		return nil, err
	}
	return long.add(short, -1), nil
}

// perOperation returns the profile of one operation of a benchmark. In order, that is the growth of
// its package as far as the benchmark, less that without it.
func perOperation(ctx context.Context, b *gotest.Benchmark, n int, inOrder bool) (profile, error) {
	p, err := growth(ctx, b, n, inOrder)
	before := b.Before()
	if err != nil || !inOrder || len(before) == 0 {
		return p.per(n), err
	}
	earlier, err := growth(ctx, before[len(before)-1], n, true)
	return p.add(earlier, -1).per(n), err
}

// mayBeHarness reports whether a block's part in a growth may come only from printing other figures.
func mayBeHarness(b block, count float64) bool {
	// No figure has more digits.
	const most = 32
	return b.file.IsStandard && math.Abs(count) <= most
}

// per shares out a growth among n operations. Of what may be the harness, it keeps only what every operation
// can have run, and only if that is more than printing explains.
func (p profile) per(n int) profile {
	// The statements that print a result differ by up to about 150 from run to run.
	const printing = 256
	sure, doubtful, size := profile{}, profile{}, 0.0
	for b, count := range p {
		if !mayBeHarness(b, count) {
			sure[b] = count / float64(n)
			continue
		}
		doubtful[b] = math.RoundToEven(count / float64(n))
		size += math.Abs(doubtful[b]) * float64(n*b.statements)
	}
	if size <= printing {
		return sure
	}
	return sure.add(doubtful, 1)
}
