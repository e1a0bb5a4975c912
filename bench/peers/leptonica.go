//go:build peers

package peers

/*
#include <leptonica/allheaders.h>

// pixSeedfillBinary gives up after a fixed number of sweeps, so it is called
// until it changes nothing, or just once if that is known to be enough.
static PIX *seed_fill(PIX *mask, int x, int y, int connectivity, int max_calls, int *calls) {
	PIX *region = pixCreateTemplate(mask);
	if (!region) return NULL;
	pixSetPixel(region, x, y, 1);
	if (max_calls == 1) return pixSeedfillBinary(region, region, mask, connectivity);
	l_int32 settled = 0;
	for (*calls = 0; region && !settled && *calls < max_calls; ++*calls) {
		PIX *grown = pixSeedfillBinary(NULL, region, mask, connectivity);
		if (grown) pixEqual(grown, region, &settled);
		pixDestroy(&region);
		region = grown;
	}
	if (!settled) pixDestroy(&region);
	return region;
}
*/
import "C"

import (
	"fmt"
	"math/bits"
	"runtime"
	"unsafe"

	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
)

// Leptonica is a board made ready for pixSeedfillBinary, one bit a cell.
type Leptonica struct {
	open     *grid.Board
	start    grid.Point
	c        flood.Connectivity
	images   *images
	maxCalls C.int
}

type images struct{ mask, region *C.PIX }

// sweepBudget bounds calls × words, since on a large maze Leptonica needs hours.
const sweepBudget = 4_000_000

// NewLeptonica converts a board. It also tries the fill once: where a single call
// suffices, Fill is spared the second call that would only confirm it.
func NewLeptonica(open *grid.Board, start grid.Point, c flood.Connectivity) (*Leptonica, error) {
	l := &Leptonica{open: open, start: start, c: c, images: &images{}}
	l.maxCalls = C.int(max(sweepBudget/len(open.Words()), 2))
	l.images.mask = C.pixCreate(C.l_int32(open.Width()), C.l_int32(open.Height()), 1)
	if l.images.mask == nil {
		return nil, fmt.Errorf("%w: Leptonica cannot hold the board", grid.ErrDeclined)
	}
	runtime.AddCleanup(l, func(i *images) { C.pixDestroy(&i.mask); C.pixDestroy(&i.region) }, l.images)
	l.eachWord(l.images.mask, open, func(theirs *C.l_uint32, ours *uint64, shift int) {
		*theirs = C.l_uint32(bits.Reverse32(uint32(*ours >> shift)))
	})
	calls, err := l.fill()
	if err == nil && calls <= 2 {
		l.maxCalls = 1
	}
	return l, err
}

// Fill computes the region.
func (l *Leptonica) Fill() error {
	_, err := l.fill()
	return err
}

func (l *Leptonica) fill() (calls C.int, err error) {
	C.pixDestroy(&l.images.region)
	l.images.region = C.seed_fill(l.images.mask, C.int(l.start.X), C.int(l.start.Y), C.int(l.c), l.maxCalls, &calls)
	if l.images.region == nil {
		return calls, fmt.Errorf("%w: not settled after %d calls", grid.ErrDeclined, calls)
	}
	return calls, nil
}

// Region returns the cells that the last Fill reached.
func (l *Leptonica) Region() *grid.Board {
	region := l.open.Blank()
	l.eachWord(l.images.region, region, func(theirs *C.l_uint32, ours *uint64, shift int) {
		*ours |= uint64(bits.Reverse32(uint32(*theirs))) << shift
	})
	return region
}

// eachWord pairs each 32-bit word of pix with the half of a board's word that
// holds the same cells.
func (l *Leptonica) eachWord(pix *C.PIX, board *grid.Board, visit func(theirs *C.l_uint32, ours *uint64, shift int)) {
	perRow := int(C.pixGetWpl(pix))
	data := unsafe.Slice(C.pixGetData(pix), perRow*board.Height())
	for i := range data {
		y, x := i/perRow, i%perRow
		visit(&data[i], &board.Words()[y*board.Stride()+x/2], x%2*32)
	}
	runtime.KeepAlive(l)
}
