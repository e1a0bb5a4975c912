package closure

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/subject/operation"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
)

var errTooLarge = fmt.Errorf("the closure has more than %d cells, the limit for checking answers", suite.MaxCheckedCells)

// isTooLarge asks the fastest contender, since the reference would take long to find out.
// What that says can only refuse a file, and never passes an answer.
func isTooLarge(seeds []grid.Point) bool {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	set, err := closure.Grow(ctx, seeds, closure.Options{Progress: func(cells int64) {
		if cells > suite.MaxCheckedCells {
			stop()
		}
	}})
	return ctx.Err() != nil || err == nil && set.Count() > suite.MaxCheckedCells
}

// The reference takes leapers with eight moves, and so many attackers.
const needed = 4

const blockSide = 8

// attackers counts them for each cell, in square blocks.
type attackers map[[2]int32]*[blockSide][blockSide]uint8

func (a attackers) of(p grid.Point) *uint8 {
	x, y := p.X&(blockSide-1), p.Y&(blockSide-1)
	corner := [2]int32{int32(p.X - x), int32(p.Y - y)}
	block := a[corner]
	if block == nil {
		block = new([blockSide][blockSide]uint8)
		a[corner] = block
	}
	return &block[y][x]
}

// filled yields the filled cells in reading order.
func (a attackers) filled(yield func(grid.Point) bool) {
	corners := slices.SortedFunc(maps.Keys(a), func(p, q [2]int32) int { return cmp.Or(cmp.Compare(p[1], q[1]), cmp.Compare(p[0], q[0])) })
	for len(corners) > 0 {
		band := 1
		for band < len(corners) && corners[band][1] == corners[0][1] {
			band++
		}
		for y := range blockSide {
			for _, corner := range corners[:band] {
				for x, count := range a[corner][y] {
					if count >= needed && !yield(grid.Point{X: int(corner[0]) + x, Y: int(corner[1]) + y}) {
						return
					}
				}
			}
		}
		corners = corners[band:]
	}
}

// reference closes distinct seeds by the definition. It shares no code with the
// contenders, so a fault in the plainest of them is still that contender's.
func reference(seeds []grid.Point, rule closure.Rule) (operation.Answer, error) {
	counts, a, b := attackers{}, rule.P, rule.Q
	for _, p := range seeds {
		*counts.of(p) = needed
	}
	for todo, done := slices.Clone(seeds), 0; len(todo) > 0; done++ {
		if done == suite.MaxCheckedCells {
			return operation.Answer{}, errTooLarge
		}
		from := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		for _, move := range [...][2]int{{a, b}, {b, a}, {-a, b}, {-b, a}, {a, -b}, {b, -a}, {-a, -b}, {-b, -a}} {
			p := grid.Point{X: from.X + move[0], Y: from.Y + move[1]}
			count := counts.of(p)
			*count++
			if *count == needed {
				todo = append(todo, p)
			}
		}
	}
	return answer(runsOf(counts.filled)), nil
}
