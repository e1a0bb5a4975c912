package finite

import (
	"maps"
	"testing"

	"example.com/gridlab/impl/internal/tile"
)

// sharedCells finds, one cell at a time, which cells of a span each span has.
func sharedCells(of span, spans []span, side int) map[int]uint64 {
	shared := map[int]uint64{}
	for i, other := range spans {
		for cell := range tile.Side {
			if wrapped(of.first+cell-other.first, side) < tile.Side {
				shared[i] |= 1 << cell
			}
		}
	}
	return shared
}

func TestSpansListEveryOverlap(t *testing.T) {
	for side := tile.Side; side < 8*tile.Side; side++ {
		for _, wrap := range []bool{false, true} {
			spans := spansOf(side, wrap)
			for i, each := range spans {
				got := map[int]uint64{}
				for _, o := range each.overlaps {
					got[o.span] = o.cells
				}
				if want := sharedCells(each, spans, side); !maps.Equal(got, want) {
					t.Fatalf("side %d, wrap %v, span %d: got %x, want %x", side, wrap, i, got, want)
				}
			}
		}
	}
}
