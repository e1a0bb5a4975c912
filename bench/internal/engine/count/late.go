package count

import (
	"context"
	"slices"

	"example.com/gridlab/bench/internal/engine/subject/gotest"
)

// Lengthen looks for code that some benchmarks of a package run only after more iterations than a count has, as when a
// cache fills up. It observes ever longer runs, up to that of go test. A benchmark is then counted for as long
// as it took to show all its code, and the counts so far are forgotten.
func (c *Counter) Lengthen(ctx context.Context, p *gotest.Package, unsure []*gotest.Benchmark) error {
	o := NewObserver(p)
	for _, part := range []int{partAlone, partLate, partFull} {
		late, isSeen, err := o.observe(ctx, unsure, func(b *gotest.Benchmark) int {
			if slices.Contains(unsure, b) {
				return part
			}
			return partAlone
		})
		if err != nil {
			return err
		}
		if !isSeen {
			// A count of that length meets the same trouble, and names it.
			late = unsure
		}
		for _, b := range late {
			if iterationsOf(b, part) > iterationsOf(b, c.partOf(b.Row)) {
				c.lengthened[b.Row] = part
				clear(c.sheets)
			}
		}
	}
	return nil
}
