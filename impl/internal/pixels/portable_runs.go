package pixels

import "math/bits"

// fewPieces is the most runs in a word that are quicker to paint one by one than eight cells at a time.
const fewPieces = 8

// paintRuns is [PaintRuns] for one of the rows, of a multiple of eight cells. It returns how many runs start in them.
func paintRuns(row []int32, words, others []uint64, values []int32) (run int) {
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
		cells, union, part := words[i], words[i]|others[i], row[:min(len(row), 64)]
		if len(part) < 64 {
			cells &= 1<<len(part) - 1
			union &= 1<<len(part) - 1
		}
		starts := union &^ (union<<1 | before)
		count := bits.OnesCount64(starts)
		if cells != 0 {
			// The value before the first start counts only if its run goes on in this word.
			met := values[run+1-int(before&union) : run+1+count]
			switch {
			case met[0] == stamps.value() && areAlike(met):
				stamps.paint(part, cells)
			case met[0] == values[run] && areAlike(met):
				stamps.cut(met[0])
				stamps.paint(part, cells)
			case bits.OnesCount64(cells&^(cells<<1)) <= fewPieces:
				paintPieces(part, cells, starts, values[run:])
			default:
				paintMixed(part, cells, starts, values[run:])
			}
		}
		row, before, run = row[len(part):], union>>63, run+count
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

func (s *stamps) value() int32 { return s[1][0] }

func (s *stamps) cut(v int32) {
	s[1][0], s[3][0], s[5][0], s[7][0], s[9][0], s[11][0], s[13][0], s[15][0] = v, v, v, v, v, v, v, v
	s[2][1], s[3][1], s[6][1], s[7][1], s[10][1], s[11][1], s[14][1], s[15][1] = v, v, v, v, v, v, v, v
	s[4][2], s[5][2], s[6][2], s[7][2], s[12][2], s[13][2], s[14][2], s[15][2] = v, v, v, v, v, v, v, v
	s[8][3], s[9][3], s[10][3], s[11][3], s[12][3], s[13][3], s[14][3], s[15][3] = v, v, v, v, v, v, v, v
}

// paint gives the stamps' value to up to a word of cells.
func (s *stamps) paint(part []int32, cells uint64) {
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

// paintPieces is paintMixed for a part that is zero already. It takes each run of the cells in turn.
func paintPieces(part []int32, cells, starts uint64, values []int32) {
	for firsts, lasts := cells&^(cells<<1), cells&^(cells>>1); firsts != 0; firsts, lasts = firsts&(firsts-1), lasts&(lasts-1) {
		v := values[bits.OnesCount64(starts&(firsts^(firsts-1)))]
		piece := part[bits.TrailingZeros64(firsts) : bits.TrailingZeros64(lasts)+1]
		// Stores that overlap cover a piece of any length.
		if len(piece) < 4 {
			piece[0], piece[len(piece)/2], piece[len(piece)-1] = v, v, v
			continue
		}
		end := piece[len(piece)-4:]
		end[0], end[1], end[2], end[3] = v, v, v, v
		for ; len(piece) > 4; piece = piece[4:] {
			piece[0], piece[1], piece[2], piece[3] = v, v, v, v
		}
	}
}

// paintMixed paints up to a word of cells, whose first value is that of the run before them.
func paintMixed(part []int32, cells, starts uint64, values []int32) {
	// Eight cells meet at most five runs, whose values come first here. The second half is for walls.
	var near [16]int32
	for walls, run := ^cells, uint64(0); len(part) >= 8; part, walls, starts = part[8:], walls>>8, starts>>8 {
		*(*[8]int32)(near[:]) = [8]int32(values[run:])
		count := counts[byte(starts)]
		at := count | byteMasks[byte(walls)]&(8*eachByte)
		part[0], part[1], part[2], part[3] = near[at&15], near[at>>8&15], near[at>>16&15], near[at>>24&15]
		part[4], part[5], part[6], part[7] = near[at>>32&15], near[at>>40&15], near[at>>48&15], near[at>>56&15]
		run += count >> 56
	}
}
