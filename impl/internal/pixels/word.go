package pixels

import "encoding/binary"

// A word holds eight bytes or two quads, with the first in its lowest bits.
const (
	allBits  = ^uint64(0)
	eachByte = 0x0101010101010101
	topBits  = 0x80 * eachByte
	eachHalf = 1<<32 | 1
)

// block returns the ith 64 bytes of a row. Its words need no check of their bounds.
func block(row []byte, i int) *[64]byte { return (*[64]byte)(row[64*i : 64*i+64 : 64*i+64]) }

func load(bytes []byte) uint64 { return binary.LittleEndian.Uint64(bytes) }

func store(bytes []byte, word uint64) { binary.LittleEndian.PutUint64(bytes, word) }

// blend stores the bits of value that are set in mask, and keeps the others.
func blend(bytes []byte, value, mask uint64) {
	word := load(bytes)
	store(bytes, word^(word^value)&mask)
}
