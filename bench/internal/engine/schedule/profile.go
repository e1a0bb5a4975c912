package schedule

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
)

// ProfileRound profiles the two sides of a benchmark in a new layout, in slices if they allow that. A pause would pass for a wait.
// If one needs the benchmarks before it, both get them.
func ProfileRound(ctx context.Context, sides [2]*gotest.Profiler, kind subject.ProfileKind, method Method) (profiles [2]subject.Profile, err error) {
	old, other := sides[0], sides[1]
	if err := build.Relink(ctx, []*build.Package{old.Package.Package, other.Package.Package}, false); err != nil {
		return profiles, err
	}
	inOrder := old.InOrder || other.InOrder
	old.InOrder, other.InOrder = inOrder, inOrder
	var errs [2]error
	take := func(i int, slot subject.Slot) { profiles[i], errs[i] = sides[i].Profile(ctx, kind, slot) }
	if method == Auto && !inOrder && kind != subject.Wait && old.Limit.Or(other.Limit).Pairing >= subject.Slices {
		subject.InSlices(rand.Perm(len(sides)), time.Second, take)
	} else {
		subject.InTurns(rand.Perm(len(sides)), take)
	}
	return profiles, errors.Join(errs[:]...)
}
