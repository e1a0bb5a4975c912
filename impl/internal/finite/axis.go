package finite

import "example.com/gridlab/impl/internal/tile"

// span is where the windows of one column, or of one row, lie along the board's side.
type span struct {
	first int
	// overlaps lists the spans that share cells with this one, itself too.
	overlaps []overlap
}

type overlap struct {
	span int
	// cells has a bit for each cell of this span that the other has too.
	cells uint64
}

// spansOf covers a side, so that each cell is in some span together with all its attackers. In a
// box, the last span is moved back to end with the side, and so no window has a cell that does not exist.
func spansOf(side int, wrap bool) []span {
	count := (side + tile.Stride - 1) / tile.Stride
	if !wrap {
		count = (side-tile.Side+tile.Stride-1)/tile.Stride + 1
	}
	spans := make([]span, count)
	for i := range spans {
		spans[i].first = i * tile.Stride
		if !wrap {
			spans[i].first = min(spans[i].first, side-tile.Side)
		}
	}
	for i := range spans {
		// A span that is moved back or that wraps may reach the next but one.
		for step := range min(count, 5) {
			other := wrapped(i-2+step, count)
			var cells uint64
			for _, turn := range [...]int{-side, 0, side} {
				if ahead := spans[other].first + turn - spans[i].first; wrap || turn == 0 {
					cells |= ^uint64(0) << max(ahead, 0) >> max(-ahead, 0)
				}
			}
			if cells != 0 {
				spans[i].overlaps = append(spans[i].overlaps, overlap{other, cells})
			}
		}
	}
	return spans
}
