package tile

import "math/bits"

// A neighbour's side is a type, so that each gets code of its own. The array's length is
// the first of the columns that a window shares with that neighbour.
type (
	westSide [0]struct{}
	eastSide [Stride]struct{}
)

// shared returns the cells of a neighbour's row that this window has too, in their place here.
func shared(row uint64, column int) uint64 { return row << column >> (Stride - column) }

// absorb and owes take one side at a time, since a side that is Empty need not be read.
func absorb(w, west, east *Window) uint64 {
	return absorbFrom[westSide](w, west) | absorbFrom[eastSide](w, east)
}

func absorbFrom[S westSide | eastSide](w, other *Window) (changed uint64) {
	if other == Empty {
		return 0
	}
	column, own, theirs := len(*new(S)), Rows(w), Rows(other)
	differs := func(y int) uint64 { return own[y] ^ shared(theirs[y], column) }
	take := func(y int) uint64 {
		had := own[y]
		own[y] |= shared(theirs[y], column)
		_, grew := bits.Sub64(had, own[y], 0)
		return grew
	}
	for y := 0; y < Side; y += 4 {
		if (differs(y)|differs(y+1)|differs(y+2)|differs(y+3))&shared(^uint64(0), column) != 0 {
			changed |= (take(y) + 2*take(y+1) + 4*take(y+2) + 8*take(y+3)) << y
		}
	}
	return changed
}

func owes(w, west, east *Window) (toWest, toEast bool) {
	return owesTo[westSide](w, west), owesTo[eastSide](w, east)
}

func owesTo[S westSide | eastSide](w, other *Window) bool {
	column, own, theirs := len(*new(S)), Rows(w), Rows(other)
	rim := shared(^uint64(0), column)
	if other == Empty {
		var filled uint64
		for y := 0; y < Side; y += 8 {
			filled |= own[y] | own[y+1] | own[y+2] | own[y+3] | own[y+4] | own[y+5] | own[y+6] | own[y+7]
		}
		return filled&rim != 0
	}
	lacked := func(y int) uint64 { return own[y] &^ shared(theirs[y], column) }
	for y := 0; y < Side; y += 4 {
		if (lacked(y)|lacked(y+1)|lacked(y+2)|lacked(y+3))&rim != 0 {
			return true
		}
	}
	return false
}
