package closure

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/subject/operation"
	"example.com/gridlab/impl/grid"
)

// reference closes distinct seeds by the definition. It shares no code with the
// contenders, so a fault in the plainest of them is still that contender's.
func reference(seeds []grid.Point) (operation.Answer, error) {
	const needed = 4
	attackers := map[[2]int32]uint8{}
	for _, p := range seeds {
		attackers[[2]int32{int32(p.X), int32(p.Y)}] = needed
	}
	filled := slices.Clone(seeds)
	for i := 0; i < len(filled); i++ {
		if i == suite.MaxCheckedCells {
			return operation.Answer{}, fmt.Errorf("the closure has more than %d cells, the limit for checking answers", suite.MaxCheckedCells)
		}
		for _, move := range [][2]int{{1, 2}, {2, 1}, {-1, 2}, {-2, 1}, {1, -2}, {2, -1}, {-1, -2}, {-2, -1}} {
			p := grid.Point{X: filled[i].X + move[0], Y: filled[i].Y + move[1]}
			key := [2]int32{int32(p.X), int32(p.Y)}
			attackers[key]++
			if attackers[key] == needed {
				filled = append(filled, p)
			}
		}
	}
	slices.SortFunc(filled, func(a, b grid.Point) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) })
	return answer(runsOf(slices.Values(filled))), nil
}
