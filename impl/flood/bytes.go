package flood

import (
	"encoding/binary"
	"fmt"
	"math"

	"example.com/gridlab/impl/grid"
)

// The states of a cell in a byteBoard. A wall is 0.
const (
	unreached = 1
	reached   = 2
)

const lowBitOfEachByte = 0x0101010101010101

// byteBoard holds one byte a cell inside a border of walls, so that the plain
// contenders need no test for the board's edge.
type byteBoard struct {
	cells []byte
	pitch int
}

// unpack checks a fill's arguments, and declines a board so narrow and tall that its
// padding would take an index past 32 bits.
func unpack(open *grid.Board, start grid.Point, c Connectivity) (byteBoard, error) {
	if err := validate(open, start, c); err != nil {
		return byteBoard{}, err
	}
	stride := open.Stride()
	b := byteBoard{pitch: stride*64 + 8}
	if open.Height()+3 > math.MaxInt32/b.pitch {
		return b, fmt.Errorf("%w: the board would take more than 2 GiB as bytes", grid.ErrDeclined)
	}
	b.cells = make([]byte, b.pitch*(open.Height()+2)+8)
	for y := range open.Height() {
		row := b.cells[b.index(grid.Point{Y: y}):]
		for i, word := range open.Words()[y*stride:][:stride] {
			for at := i * 64; word != 0; at, word = at+8, word>>8 {
				// Byte k keeps bit k, and the addition carries it to the byte's top.
				spread := word&0xff*lowBitOfEachByte&0x8040201008040201 + 0x7f*lowBitOfEachByte
				binary.LittleEndian.PutUint64(row[at:], spread>>7&lowBitOfEachByte)
			}
		}
	}
	return b, nil
}

func (b byteBoard) index(p grid.Point) int { return (p.Y+1)*b.pitch + p.X + 8 }

// region packs the reached cells into a board of the same size as open.
func (b byteBoard) region(open *grid.Board) *grid.Board {
	region := open.Blank()
	stride := open.Stride()
	for y := range open.Height() {
		row := b.cells[b.index(grid.Point{Y: y}):]
		words := region.Words()[y*stride:][:stride]
		for i := range words {
			var word uint64
			for at := 0; at < 64; at += 8 {
				flags := binary.LittleEndian.Uint64(row[i*64+at:]) / reached & lowBitOfEachByte
				word |= flags * 0x0102040810204080 >> 56 << at
			}
			words[i] = word
		}
	}
	return region
}
