// Package pixels turns rows of pixels into rows of bits, 64 to a word, and back. A pixel is
// one byte, or a quad of four. Bits past a row's end are written as 0, and ignored when read.
//
// The kernels exist both in plain Go, which takes eight bytes at a time in a word, and in AVX2
// assembly, which impl/internal/asmgen generates. Both take only whole words of 64 pixels. So
// the last word of a row is moved back to end with it, and a shorter row is padded.
package pixels

import "encoding/binary"

// HasVectors reports whether the kernels are the vector ones.
func HasVectors() bool { return hasVectors }

// lastWord returns the pixels of the word that ends with a row. padded has the size of that,
// and takes a copy of a row that is shorter.
func lastWord(row, padded []byte) []byte {
	if len(row) >= len(padded) {
		return row[len(row)-len(padded):]
	}
	copy(padded[len(padded)-len(row):], row)
	return padded
}

// PackBytes sets the bit of each byte that is in the set.
func PackBytes(words []uint64, row []byte, set *Set) {
	whole, rest := len(row)/64, len(row)%64
	if packBytes(words[:whole], row, set); rest > 0 {
		packBytes(words[whole:whole+1], lastWord(row, make([]byte, 64)), set)
		words[whole] >>= 64 - rest
	}
}

func packBytes(words []uint64, row []byte, set *Set) {
	switch {
	case len(words) == 0:
	case hasVectors:
		packBytesAVX2(words, row, &set.nibbles)
	case set.isRange && set.span == 0:
		packEqual(words, row, set.low)
	case set.isRange:
		packRange(words, row, set.ranges)
	default:
		packMembers(words, row, &set.members)
	}
}

// PackQuads sets the bit of each quad that is in the box.
func PackQuads(words []uint64, row []byte, box *Box) {
	whole, rest := len(row)/4/64, len(row)/4%64
	if packQuads(words[:whole], row, box); rest > 0 {
		packQuads(words[whole:whole+1], lastWord(row, make([]byte, 4*64)), box)
		words[whole] >>= 64 - rest
	}
}

func packQuads(words []uint64, row []byte, box *Box) {
	switch low, span := box.words(); {
	case len(words) == 0:
	case hasVectors:
		packQuadsAVX2(words, row, low, span)
	default:
		packBox(words, row, rangesOf(low, span))
	}
}

// PackLight sets the bit of each quad whose red, green and blue have a grey of at least 128,
// as image/color works that out.
func PackLight(words []uint64, row []byte) {
	whole, rest := len(row)/4/64, len(row)/4%64
	if packLight(words[:whole], row); rest > 0 {
		packLight(words[whole:whole+1], lastWord(row, make([]byte, 4*64)))
		words[whole] >>= 64 - rest
	}
}

func packLight(words []uint64, row []byte) {
	switch {
	case len(words) == 0:
	case hasVectors:
		packLightAVX2(words, row)
	default:
		packLightPairs(words, row)
	}
}

// PaintBytes gives value to each byte whose bit is set.
func PaintBytes(row []byte, words []uint64, value byte) {
	paintRow(row, words, uint32(value)*0x01010101, len(row), 1)
}

// PaintQuads gives value to each quad whose bit is set.
func PaintQuads(row []byte, words []uint64, value [4]byte) {
	paintRow(row, words, binary.LittleEndian.Uint32(value[:]), len(row)/4, 4)
}

// paintRow takes the value of four bytes, and how many pixels there are of how many bytes.
func paintRow(row []byte, words []uint64, value uint32, width, depth int) {
	whole, rest := width/64, width%64
	switch {
	case whole == 0 && rest > 0:
		padded := make([]byte, 4*64)
		copy(padded, row)
		paint(padded, words[:1], value, depth)
		copy(row, padded)
	case rest > 0:
		paint(row[len(row)-64*depth:], []uint64{words[whole] << (64 - rest)}, value, depth)
	}
	paint(row, words[:whole], value, depth)
}

func paint(row []byte, words []uint64, value uint32, depth int) {
	switch {
	case len(words) == 0:
	case hasVectors && depth == 1:
		paintBytesAVX2(row, words, value)
	case hasVectors:
		paintQuadsAVX2(row, words, value)
	case depth == 1:
		paintBytes(row, words, uint64(value)*eachHalf)
	default:
		paintQuads(row, words, uint64(value)*eachHalf)
	}
}
