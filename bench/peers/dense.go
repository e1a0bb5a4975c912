//go:build peers

package peers

// #include <stdlib.h>
// #include "peers.h"
import "C"

import (
	"fmt"
	"runtime"
	"unsafe"

	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
)

// Dense is seeds made ready for the C++ array of counters.
type Dense struct {
	seeds  []C.int64_t
	result *C.dense_closure
}

// NewDense converts seeds.
func NewDense(seeds []grid.Point) *Dense {
	d := &Dense{result: new(C.dense_closure)}
	for _, p := range seeds {
		d.seeds = append(d.seeds, C.int64_t(p.X), C.int64_t(p.Y))
	}
	runtime.AddCleanup(d, func(result *C.dense_closure) { C.free(unsafe.Pointer(result.cells)) }, d.result)
	return d
}

// Grow computes the closure under the knight rule.
func (d *Dense) Grow() error {
	C.free(unsafe.Pointer(d.result.cells))
	*d.result = C.dense_grow(unsafe.SliceData(d.seeds), C.size_t(len(d.seeds)/2), closure.DefaultMemoryLimit)
	if d.result.cells == nil {
		return fmt.Errorf("%w: a %d×%d box is too large", grid.ErrDeclined, d.result.width, d.result.height)
	}
	return nil
}

// Cells yields the closure that the last Grow computed, in reading order.
func (d *Dense) Cells(yield func(grid.Point) bool) {
	defer runtime.KeepAlive(d)
	width := int(d.result.width)
	for i, count := range unsafe.Slice(d.result.cells, width*int(d.result.height)) {
		if count >= C.DENSE_FILLED && !yield(grid.Point{X: int(d.result.left) + i%width, Y: int(d.result.top) + i/width}) {
			return
		}
	}
}
