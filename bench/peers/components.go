//go:build peers

package peers

// #include <stdlib.h>
// #include "peers.h"
import "C"

import (
	"runtime"
	"unsafe"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/regions"
)

// Components is an image made ready for OpenCV's connected components, with a buffer for its labels.
type Components struct {
	cells  grid.Bytes
	labels []int32
	count  int
	stats  **C.painted
}

// NewComponents takes bytes whose stride is their width. A byte of 0 is a wall.
func NewComponents(cells grid.Bytes) *Components {
	c := &Components{cells: cells, labels: make([]int32, len(cells.Pix)), stats: new(*C.painted)}
	runtime.AddCleanup(c, func(stats **C.painted) { C.free(unsafe.Pointer(*stats)) }, c.stats)
	return c
}

// Label computes the labels.
func (c *Components) Label() error { return c.run(nil) }

// Measure computes the labels, and each region's size and box.
func (c *Components) Measure() error {
	C.free(unsafe.Pointer(*c.stats))
	*c.stats = nil
	return c.run(c.stats)
}

func (c *Components) run(stats **C.painted) error {
	c.count = int(C.opencv_label((*C.uint8_t)(&c.cells.Pix[0]), C.int(c.cells.Width), C.int(c.cells.Height), (*C.int32_t)(&c.labels[0]), stats))
	if c.count < 0 {
		return errThrew
	}
	return nil
}

// inReadingOrder returns OpenCV's labels by their first cells. It numbers them by blocks of 2×2.
func (c *Components) inReadingOrder() (order []int32) {
	seen := map[int32]bool{0: true}
	for i, label := range c.labels {
		if (i == 0 || label != c.labels[i-1]) && !seen[label] {
			seen[label], order = true, append(order, label)
		}
	}
	return order
}

// Labels returns what the last Label computed, numbered in reading order.
func (c *Components) Labels() (labels []int32, count int) {
	renumbered := make([]int32, c.count+1)
	for i, label := range c.inReadingOrder() {
		renumbered[label] = int32(i + 1)
	}
	labels = make([]int32, len(c.labels))
	for i, label := range c.labels {
		labels[i] = renumbered[label]
	}
	return labels, c.count
}

// Regions returns what the last Measure computed, in reading order.
func (c *Components) Regions() (all []regions.Region) {
	defer runtime.KeepAlive(c)
	stats := unsafe.Slice(*c.stats, c.count+1)
	for _, label := range c.inReadingOrder() {
		all = append(all, regions.Region{Size: int(stats[label].size), Bounds: boundsOf(stats[label])})
	}
	return all
}
