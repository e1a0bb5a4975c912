package pixels

import (
	"bytes"
	"encoding/binary"
)

// Set is a set of bytes. The zero value is empty.
type Set struct {
	// nibbles has a bit for each member, laid out for vector lookups.
	nibbles [32]byte
	// isRange is true if the members are the bytes from low to low+span. If they are several, ranges tests for them.
	isRange   bool
	low, span byte
	ranges    ranges
	// members has 1 for each, unless the set is a range. Filling it takes longer than painting a small region.
	members [256]byte
}

// SetBetween makes the set the bytes from low to high, both included.
func (s *Set) SetBetween(low, high byte) {
	if low > high {
		*s = Set{}
		return
	}
	s.nibbles = [32]byte{}
	for b := int(low); b <= int(high); b++ {
		s.addNibble(byte(b))
	}
	s.isRange, s.low, s.span = true, low, high-low
	if s.span > 0 {
		s.ranges = rangesOf(uint32(low)*0x01010101, uint32(s.span)*0x01010101)
	}
}

// SetWhere makes the set those of the first count bytes that pass a test.
func (s *Set) SetWhere(count int, isMember func(b int) bool) {
	*s = Set{}
	for b := range min(count, len(s.members)) {
		if isMember(b) {
			s.members[b] = 1
			s.addNibble(byte(b))
		}
	}
	low, high := bytes.IndexByte(s.members[:], 1), bytes.LastIndexByte(s.members[:], 1)
	if low >= 0 && bytes.IndexByte(s.members[low:high], 0) < 0 {
		s.SetBetween(byte(low), byte(high))
	}
}

func (s *Set) addNibble(b byte) { s.nibbles[b>>7<<4|b&15] |= 1 << (b >> 4 & 7) }

// Has reports whether a byte is in the set.
func (s *Set) Has(b byte) bool {
	if s.isRange {
		return b-s.low <= s.span
	}
	return s.members[b] != 0
}

// Other returns a byte that is not in the set, if there is one.
func (s *Set) Other() (b byte, exists bool) {
	if s.isRange {
		return s.low - 1, s.span < 255
	}
	i := bytes.IndexByte(s.members[:], 0)
	return byte(i), i >= 0
}

// IsRange reports whether the set has members, and no gap between them.
func (s *Set) IsRange() bool { return s.isRange }

// Range returns the least member of a range, and how far above it the greatest is.
func (s *Set) Range() (low, span byte) { return s.low, s.span }

// Outside has the top bit of each byte of a word that is not in a range of several members.
func (s *Set) Outside(word uint64) uint64 { return s.ranges.outside(word) }

// Box is the quads whose every byte is at most that of Span above that of Low.
type Box struct{ Low, Span [4]byte }

// Has reports whether a quad is in the box.
func (b *Box) Has(quad *[4]byte) bool {
	return quad[0]-b.Low[0] <= b.Span[0] && quad[1]-b.Low[1] <= b.Span[1] && quad[2]-b.Low[2] <= b.Span[2] && quad[3]-b.Low[3] <= b.Span[3]
}

func (b *Box) words() (low, span uint32) {
	return binary.LittleEndian.Uint32(b.Low[:]), binary.LittleEndian.Uint32(b.Span[:])
}
