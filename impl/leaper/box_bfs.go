package leaper

import (
	"fmt"
	"slices"

	"example.com/gridlab/impl/grid"
)

const maxBoxCells = 1 << 26

// BoxBFS searches the box that holds the origin and the target, with a margin of
// |p|+|q|. It declines a box of more than 2²⁶ cells.
func BoxBFS(q Query) (bool, error) {
	return new(boxSearch).reachable(q)
}

func boxBFSAll(queries []Query) ([]bool, error) {
	var search boxSearch
	answers := make([]bool, len(queries))
	for i, q := range queries {
		var err error
		answers[i], err = search.reachable(q)
		if err != nil {
			return nil, err
		}
	}
	return answers, nil
}

// boxSearch is the working memory of a search.
type boxSearch struct {
	open  []bool
	queue []int32
}

func (s *boxSearch) reachable(q Query) (bool, error) {
	a, b, x, y := q.magnitudes()
	// A wall one leap thick surrounds the margin, so that moves need no bounds test.
	leap := max(a, b)
	border := a + b + leap
	columns, rows := x+2*border+1, y+2*border+1
	if max(leap, x, y) > maxBoxCells || columns*rows > maxBoxCells {
		return false, fmt.Errorf("%w: a query's box has more than %d cells", grid.ErrDeclined, maxBoxCells)
	}
	width, height, wall := int(columns), int(rows), int(leap)
	s.open = slices.Grow(s.open[:0], width*height)[:width*height]
	open := s.open
	clear(open)
	firstRow := open[wall*width+wall:][:width-2*wall]
	for i := range firstRow {
		firstRow[i] = true
	}
	for row := wall + 1; row < height-wall; row++ {
		copy(open[row*width+wall:], firstRow)
	}

	start := int(border)*width + int(border)
	target := start + int(y)*width + int(x)
	i, j := int(a), int(b)
	moves := [...]int{i*width + j, i*width - j, j*width + i, j*width - i}
	queue := s.queue[:0]
	queue = append(queue, int32(start))
	open[start] = false
	visit := func(at int) {
		if open[at] {
			open[at] = false
			queue = append(queue, int32(at))
		}
	}
	for head := 0; head < len(queue) && open[target]; head++ {
		for _, move := range &moves {
			visit(int(queue[head]) + move)
			visit(int(queue[head]) - move)
		}
	}
	s.queue = queue
	return !open[target], nil
}
