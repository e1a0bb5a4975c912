// Package pixels turns rows of pixels into rows of bits, 64 to a word, and back. A pixel is
// one byte, or a quad of four. Bits past a row's end are written as 0, and ignored when read.
//
// The loops exist both in plain Go and in AVX2 assembly, which impl/internal/asmgen generates.
package pixels

import (
	"encoding/binary"
	"math/bits"
)

// Set is a set of bytes, laid out for vector lookups.
type Set [32]byte

// Add puts a byte in the set.
func (s *Set) Add(b byte) { s[b>>7<<4|b&15] |= 1 << (b >> 4 & 7) }

// Has reports whether a byte is in the set.
func (s *Set) Has(b byte) bool { return s[b>>7<<4|b&15]>>(b>>4&7)&1 != 0 }

// Between returns the bytes from low to high, both included.
func Between(low, high byte) (s Set) {
	for b := int(low); b <= int(high); b++ {
		s.Add(byte(b))
	}
	return s
}

// Box is the quads whose every byte is at most that of Span above that of Low.
type Box struct{ Low, Span [4]byte }

// Has reports whether a quad is in the box.
func (b *Box) Has(quad *[4]byte) bool {
	return quad[0]-b.Low[0] <= b.Span[0] && quad[1]-b.Low[1] <= b.Span[1] && quad[2]-b.Low[2] <= b.Span[2] && quad[3]-b.Low[3] <= b.Span[3]
}

// PackBytes sets the bit of each byte that is in the set.
func PackBytes(words []uint64, row []byte, set *Set) {
	if !hasVectors || len(row) < 64 {
		packEach(words, len(row), func(x int) bool { return set.Has(row[x]) })
		return
	}
	inWords(words, row, 1, func(words []uint64, row []byte) { packBytesAVX2(words, row, (*[32]byte)(set)) })
}

// PackQuads sets the bit of each quad that is in the box.
func PackQuads(words []uint64, row []byte, box *Box) {
	if !hasVectors || len(row) < 4*64 {
		packEach(words, len(row)/4, func(x int) bool { return box.Has((*[4]byte)(row[4*x:])) })
		return
	}
	low, span := binary.LittleEndian.Uint32(box.Low[:]), binary.LittleEndian.Uint32(box.Span[:])
	inWords(words, row, 4, func(words []uint64, row []byte) { packQuadsAVX2(words, row, low, span) })
}

// PackLight sets the bit of each quad whose red, green and blue have a grey of at least 128,
// as image/color works that out.
func PackLight(words []uint64, row []byte) {
	if !hasVectors || len(row) < 4*64 {
		packEach(words, len(row)/4, func(x int) bool {
			const light = (128<<24 - 1<<15) / 0x101
			return 19595*uint32(row[4*x])+38470*uint32(row[4*x+1])+7471*uint32(row[4*x+2]) >= light
		})
		return
	}
	inWords(words, row, 4, func(words []uint64, row []byte) { packLightAVX2(words, row) })
}

func packEach(words []uint64, width int, isSet func(x int) bool) {
	for first := 0; first < width; first += 64 {
		var word uint64
		for x := min(first+64, width) - 1; x >= first; x-- {
			var bit uint64
			if isSet(x) {
				bit = 1
			}
			word = word<<1 | bit
		}
		words[first/64] = word
	}
}

// inWords gives pack only whole words. The last one is moved back to end with the row.
func inWords(words []uint64, row []byte, depth int, pack func(words []uint64, row []byte)) {
	whole, rest := len(row)/depth/64, len(row)/depth%64
	pack(words[:whole], row)
	if rest > 0 {
		pack(words[whole:whole+1], row[len(row)-64*depth:])
		words[whole] >>= 64 - rest
	}
}

// PaintBytes gives value to each byte whose bit is set.
func PaintBytes(row []byte, words []uint64, value byte) {
	whole, rest := len(row)/64, len(row)%64
	if !hasVectors || whole == 0 {
		paintEach(words, len(row), func(x int) { row[x] = value })
		return
	}
	if rest > 0 {
		paintBytesAVX2(row[len(row)-64:], []uint64{words[whole] << (64 - rest)}, uint32(value)*0x01010101)
	}
	paintBytesAVX2(row, words[:whole], uint32(value)*0x01010101)
}

// PaintQuads gives value to each quad whose bit is set.
func PaintQuads(row []byte, words []uint64, value [4]byte) {
	whole, rest := len(row)/4/64, len(row)/4%64
	if !hasVectors || whole == 0 {
		paintEach(words, len(row)/4, func(x int) { *(*[4]byte)(row[4*x:]) = value })
		return
	}
	if rest > 0 {
		paintQuadsAVX2(row[len(row)-4*64:], []uint64{words[whole] << (64 - rest)}, binary.LittleEndian.Uint32(value[:]))
	}
	paintQuadsAVX2(row, words[:whole], binary.LittleEndian.Uint32(value[:]))
}

func paintEach(words []uint64, width int, paint func(x int)) {
	for first := 0; first < width; first += 64 {
		for word := words[first/64] & (1<<(width-first) - 1); word != 0; word &= word - 1 {
			paint(first + bits.TrailingZeros64(word))
		}
	}
}

// Spare is how many values past those that it needs [PaintRuns] may read.
const Spare = 9

// PaintRuns gives values[i+1] to the set cells of words that lie in run i of runs, and 0 to the
// clear ones. Every cell that is set in words must be set in runs.
func PaintRuns(row []int32, words, runs []uint64, values []int32) {
	done, before := 0, uint64(0)
	if whole := len(row) / 8; hasVectors && whole > 0 {
		values = values[paintRunsAVX2(row[:8*whole], words, runs, values):]
		done = 8 * whole
		before = runs[(done-1)/64] >> ((done - 1) % 64) & 1
	}
	run := 0
	for x := done; x < len(row); x++ {
		bit := runs[x>>6] >> (x & 63) & 1
		run += int(bit &^ before)
		row[x], before = values[run]&-int32(words[x>>6]>>(x&63)&1), bit
	}
}
