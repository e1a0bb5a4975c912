// Package tile runs the percolation rule on a 64×64 window of the plane.
//
// Neighbouring windows overlap by four cells, so each cell has one window that
// holds all its attackers, and a kernel never looks outside its window. At the
// rim a kernel sees too few attackers, never too many, so all it adds is right.
package tile

import "math/bits"

const (
	// Side is the width and height of a window.
	Side = 64
	// Reach is the longest leap that the overlap allows for.
	Reach = 2
	// Stride is the distance between neighbouring windows.
	Stride = Side - 2*Reach

	pad = 4
)

// Window is 64 rows of 64 cells between rows of padding, which stay zero.
type Window = [Side + 2*pad]uint64

// Rows returns the cells of w: cell (x,y) is bit x of row y.
func Rows(w *Window) *[Side]uint64 { return (*[Side]uint64)(w[pad:]) }

// PaddedRows returns the rows of w with one row of padding at each end.
func PaddedRows(w *Window) []uint64 { return w[pad-1 : pad+Side+1] }

// Kernel is the contract between the portable and the vector code. A set of rows
// is a word with one bit a row.
type Kernel struct {
	// Absorb copies into w the cells that it shares with the windows to its west
	// and east, and returns the rows that changed.
	Absorb func(w, west, east *Window) uint64
	// Advance applies the rule to w for a short while. fresh holds every row with
	// cells whose attacks have not been followed up, and so does the result: 0
	// means that w is closed. Kernels differ in how far one call gets.
	Advance func(w *Window, fresh uint64) uint64
	// Owes reports whether w has shared cells that each neighbour lacks.
	Owes func(w, west, east *Window) (toWest, toEast bool)
}

// Close advances w until it is closed.
func (k *Kernel) Close(w *Window, fresh uint64) {
	for fresh != 0 {
		fresh = k.Advance(w, fresh)
	}
}

// Portable is the knight rule in plain Go.
var Portable = &Kernel{absorb, advanceKnight, owes}

// Fastest returns the best kernel of the knight rule for this CPU.
func Fastest() *Kernel {
	switch {
	case AVX512 != nil:
		return AVX512
	case AVX2 != nil:
		return AVX2
	}
	return Portable
}

func absorb(w, west, east *Window) (changed uint64) {
	for y := range Side {
		if gain := (west[pad+y]>>Stride | east[pad+y]<<Stride) &^ w[pad+y]; gain != 0 {
			w[pad+y] |= gain
			changed |= 1 << y
		}
	}
	return changed
}

func owes(w, west, east *Window) (toWest, toEast bool) {
	var lackedWest, lackedEast uint64
	for y := pad; y < pad+Side; y++ {
		lackedWest |= w[y] << Stride &^ west[y]
		lackedEast |= w[y] >> Stride &^ east[y]
	}
	return lackedWest != 0, lackedEast != 0
}

// FourOfEight returns the cells with at least four attackers. The attackers come
// in four pairs, each given as the cells with one or both (a1) and with both (a2).
func FourOfEight(a1, a2, b1, b2, c1, c2, d1, d2 uint64) uint64 {
	abSplit, abPaired := a1&b1, a2|b2
	cdSplit, cdPaired := c1&d1, c2|d2
	return a2&b2 | c2&d2 | (abSplit|abPaired)&(cdSplit|cdPaired) |
		(a1|b1)&cdSplit&cdPaired | (c1|d1)&abSplit&abPaired
}

// advanceKnight sweeps down and then up, so a chain of cells that runs either way
// crosses the window in one call.
func advanceKnight(w *Window, fresh uint64) uint64 {
	todo := fresh<<1 | fresh<<2 | fresh>>1 | fresh>>2
	for fresh = 0; todo != 0; todo &= todo - 1 {
		if y := bits.TrailingZeros64(todo) & 63; relaxKnight(w, y) {
			fresh |= 1 << y
			todo |= 6 << y
		}
	}
	todo = fresh>>1 | fresh>>2
	for fresh = 0; todo != 0; {
		y := (bits.Len64(todo) - 1) & 63
		todo &^= 1 << y
		if relaxKnight(w, y) {
			fresh |= 1 << y
			todo |= 1<<y>>1 | 1<<y>>2
		}
	}
	return fresh
}

func relaxKnight(w *Window, y int) (changed bool) {
	y = y&63 + pad
	far1, far2 := w[y-2]|w[y+2], w[y-2]&w[y+2]
	near1, near2 := w[y-1]|w[y+1], w[y-1]&w[y+1]
	gain := FourOfEight(far1<<1, far2<<1, far1>>1, far2>>1, near1<<2, near2<<2, near1>>2, near2>>2) &^ w[y]
	w[y] |= gain
	return gain != 0
}
