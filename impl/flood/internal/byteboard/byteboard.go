// Package byteboard holds a board as one byte a cell, for the flood fills that handle a
// cell at a time.
package byteboard

import (
	"encoding/binary"
	"fmt"
	"math"

	"example.com/gridlab/impl/grid"
)

// The states of a cell in a Board. A wall is 0.
const (
	Unreached = 1
	Reached   = 2
)

const lowBitOfEachByte = 0x0101010101010101

// Board holds one byte a cell inside a border of walls, so that a search needs no test
// for the board's edge.
type Board struct {
	Cells []byte
	Pitch int // the distance from a cell to the one below it
}

// Unpack returns a board on which the set cells of open are [Unreached]. It declines a
// board so narrow and tall that its padding would take an index past 32 bits.
func Unpack(open *grid.Board) (Board, error) {
	openWords, stride := open.Words(), open.Stride()
	b := Board{Pitch: stride*64 + 8}
	if open.Height()+3 > math.MaxInt32/b.Pitch {
		return b, fmt.Errorf("%w: the board would take more than 2 GiB as bytes", grid.ErrDeclined)
	}
	b.Cells = make([]byte, b.Pitch*(open.Height()+2)+8)
	for y := range open.Height() {
		row := b.Cells[b.Index(grid.Point{Y: y}):]
		for i, word := range openWords[y*stride:][:stride] {
			for at := i * 64; word != 0; at, word = at+8, word>>8 {
				// Byte k keeps bit k, and the addition carries it to the byte's top.
				spread := word&0xff*lowBitOfEachByte&0x8040201008040201 + 0x7f*lowBitOfEachByte
				binary.LittleEndian.PutUint64(row[at:], spread>>7&lowBitOfEachByte)
			}
		}
	}
	return b, nil
}

// Index returns the place of p in Cells.
func (b Board) Index(p grid.Point) int { return (p.Y+1)*b.Pitch + p.X + 8 }

// Region packs the reached cells into a board of the same size as open.
func (b Board) Region(open *grid.Board) *grid.Board {
	region := open.Blank()
	regionWords, stride := region.Words(), open.Stride()
	for y := range open.Height() {
		row := b.Cells[b.Index(grid.Point{Y: y}):]
		words := regionWords[y*stride:][:stride]
		for i := range words {
			var word uint64
			for at := 0; at < 64; at += 8 {
				flags := binary.LittleEndian.Uint64(row[i*64+at:]) / Reached & lowBitOfEachByte
				word |= flags * 0x0102040810204080 >> 56 << at
			}
			words[i] = word
		}
	}
	return region
}
