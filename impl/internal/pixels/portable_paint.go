package pixels

import "math/bits"

// byteMasks has, for each eight bits, a word in which their bytes are all ones. counts has one
// in which each byte counts the bits up to its own.
var byteMasks, counts = func() (masks, counts [256]uint64) {
	for eight := range masks {
		for bit := range 8 {
			masks[eight] |= uint64(eight>>bit&1) * 0xff << (8 * bit)
		}
		counts[eight] = masks[eight] & eachByte * eachByte
	}
	return masks, counts
}()

// fill stores a word all over 64 bytes.
func fill(p *[64]byte, value uint64) {
	store(p[:], value)
	store(p[8:], value)
	store(p[16:], value)
	store(p[24:], value)
	store(p[32:], value)
	store(p[40:], value)
	store(p[48:], value)
	store(p[56:], value)
}

func paintBytes(row []byte, words []uint64, value uint64) {
	for i, word := range words {
		switch p := block(row, i); word {
		case 0:
		case allBits:
			fill(p, value)
		default:
			next := func(at int) {
				blend(p[at:], value, byteMasks[byte(word)])
				word >>= 8
			}
			next(0)
			next(8)
			next(16)
			next(24)
			next(32)
			next(40)
			next(48)
			next(56)
		}
	}
}

var quadMasks = [4]uint64{0, 1<<32 - 1, allBits &^ (1<<32 - 1), allBits}

func paintQuads(row []byte, words []uint64, value uint64) {
	for i, word := range words {
		for quarter := 4 * i; word != 0; quarter, word = quarter+1, word>>16 {
			switch p := block(row, quarter); uint16(word) {
			case 0:
			case 0xffff:
				fill(p, value)
			default:
				blend(p[:], value, quadMasks[word&3])
				blend(p[8:], value, quadMasks[word>>2&3])
				blend(p[16:], value, quadMasks[word>>4&3])
				blend(p[24:], value, quadMasks[word>>6&3])
				blend(p[32:], value, quadMasks[word>>8&3])
				blend(p[40:], value, quadMasks[word>>10&3])
				blend(p[48:], value, quadMasks[word>>12&3])
				blend(p[56:], value, quadMasks[word>>14&3])
			}
		}
	}
}

// paintRuns is [PaintRuns] for a multiple of eight cells. It returns how many runs start in them.
func paintRuns(row []int32, words, runs []uint64, values []int32) (run int) {
	// The runtime's wide stores bring a row into the cache sooner than the narrow ones below would.
	clear(row)
	var before uint64
	var stamps stamps
	for i := 0; len(row) > 0; i++ {
		if len(row) >= 64 && words[i] == allBits {
			run += int(1 - before)
			solid := paintSolid(row, words[i:], values[run])
			row, before, i = row[64*solid:], 1, i+solid-1
			continue
		}
		starts, part := runs[i]&^(runs[i]<<1|before), row[:min(len(row), 64)]
		starts &= 1<<len(part) - 1
		count := bits.OnesCount64(starts)
		// The value before the first start counts only if its run goes on in this word.
		if met := values[run+1-int(before&runs[i]) : run+1+count]; areAlike(met) {
			stamps.paint(part, words[i], values[run+count])
		} else {
			paintMixed(part, words[i], starts, values[run:])
		}
		row, before, run = row[len(part):], runs[i]>>63, run+count
	}
	return run
}

// paintSolid paints the words up to the first that has a clear cell, and returns how many they are.
func paintSolid(row []int32, words []uint64, value int32) (solid int) {
	for solid < len(row)/64 && words[solid] == allBits {
		solid++
	}
	four := [4]int32{value, value, value, value}
	for at := 0; at < 64*solid; at += 16 {
		p := row[at : at+16 : at+16]
		*(*[4]int32)(p), *(*[4]int32)(p[4:]), *(*[4]int32)(p[8:]), *(*[4]int32)(p[12:]) = four, four, four, four
	}
	return solid
}

func areAlike(values []int32) bool {
	for _, v := range values {
		if v != values[0] {
			return false
		}
	}
	return true
}

// stamps has, for each four bits, four cells in which those that are set have one value.
type stamps [16][4]int32

// paint gives one value to up to a word of cells. part must be zero, so that a word of walls needs no store.
func (s *stamps) paint(part []int32, cells uint64, value int32) {
	if cells == 0 {
		return
	}
	if s[1][0] != value {
		for four := range int32(len(s)) {
			s[four] = [4]int32{value & -(four & 1), value & -(four >> 1 & 1), value & -(four >> 2 & 1), value & -(four >> 3)}
		}
	}
	for ; len(part) >= 16; part, cells = part[16:], cells>>16 {
		*(*[4]int32)(part) = s[cells&15]
		*(*[4]int32)(part[4:]) = s[cells>>4&15]
		*(*[4]int32)(part[8:]) = s[cells>>8&15]
		*(*[4]int32)(part[12:]) = s[cells>>12&15]
	}
	if len(part) >= 8 {
		*(*[4]int32)(part) = s[cells&15]
		*(*[4]int32)(part[4:]) = s[cells>>4&15]
	}
}

// paintMixed paints up to a word of cells, whose first value is that of the run before them.
func paintMixed(row []int32, cells, starts uint64, values []int32) {
	// Eight cells meet at most five runs, whose values come first here. The second half is for walls.
	var near [16]int32
	for walls, run := ^cells, uint64(0); len(row) >= 8; row, walls, starts = row[8:], walls>>8, starts>>8 {
		*(*[8]int32)(near[:]) = [8]int32(values[run:])
		count := counts[byte(starts)]
		at := count | byteMasks[byte(walls)]&(8*eachByte)
		row[0], row[1], row[2], row[3] = near[at&15], near[at>>8&15], near[at>>16&15], near[at>>24&15]
		row[4], row[5], row[6], row[7] = near[at>>32&15], near[at>>40&15], near[at>>48&15], near[at>>56&15]
		run += count >> 56
	}
}
