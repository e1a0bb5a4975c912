package paint

import "encoding/binary"

const eachByte = 0x0101010101010101

// load returns the eight bytes from column x on.
func load(row []byte, x int) uint64 { return binary.LittleEndian.Uint64(row[x : x+8 : x+8]) }

func store(row []byte, x int, eight uint64) { binary.LittleEndian.PutUint64(row[x:x+8:x+8], eight) }

// isFlat reports whether 32 bytes are four times the same eight.
func isFlat(bytes []byte, eight uint64) bool {
	return load(bytes, 0) == eight && load(bytes, 8) == eight && load(bytes, 16) == eight && load(bytes, 24) == eight
}

func fill(bytes []byte, eight uint64) {
	store(bytes, 0, eight)
	store(bytes, 8, eight)
	store(bytes, 16, eight)
	store(bytes, 24, eight)
}

// longStretch is the length from which a call to skip bytes costs less than testing each.
const longStretch = 48

// trim moves the start of a stretch up to its first run. One that has waited may have been marked from the other side.
func (c *canvas) trim(s *stretch) {
	if uint(s.y) < uint(c.height) {
		first := c.likeBytes.Next(c.Row(s.y, c.width), max(s.from, 0), min(s.to, c.width))
		s.from = max(s.from, first-1)
	}
}

// takeRange is takeAny for bytes in a range. It calls nothing for a run, since a call would cost more than a short run
// does, and it goes from a run to the next row without the stack. It ends a run by branches and not by a bit
// scan, so that the CPU can start on the next row meanwhile.
//
//nolint:gocognit // As inlined functions, its loops are a seventh slower.
func (s *scan) takeRange(c *canvas, budget cost) {
	low, span := c.likeBytes.Range()
	for s.goesOn(c, budget) {
		if last := &s.todo[len(s.todo)-1]; last.to-last.from > longStretch {
			c.trim(last)
		}
		at := s.todo[len(s.todo)-1]
		s.todo = s.todo[:len(s.todo)-1]
		for uint(at.y) < uint(c.height) {
			row := c.Pix[at.y*c.Stride:][:c.width]
			x, end := max(at.from, 0), min(at.to, len(row))
			for x < end && row[x]-low > span {
				x++
			}
			if x >= end {
				break
			}
			left, flat, marks := x, uint64(row[x])*eachByte, uint64(s.mark[0])*eachByte
			row[x] = byte(marks)
			if left > 0 && row[left-1]-low <= span {
				for ; left >= 8 && load(row, left-8) == flat; left -= 8 {
					store(row, left-8, marks)
				}
				for ; left > 0 && row[left-1]-low <= span; left-- {
					row[left-1] = byte(marks)
				}
			}
			for x++; x+8 <= len(row) && load(row, x) == flat; x += 8 {
				store(row, x, marks)
				for ; x+40 <= len(row) && isFlat(row[x+8:x+40:x+40], flat); x += 32 {
					fill(row[x+8:x+40:x+40], marks)
				}
			}
			for ; span > 0 && x+8 <= len(row) && c.likeBytes.Outside(load(row, x)) == 0; x += 8 {
				store(row, x, marks)
			}
			for ; x < len(row) && row[x]-low <= span; x++ {
				row[x] = byte(marks)
			}
			s.runs++
			s.include(at.y, left, x)
			from, to := left-s.slack, x+s.slack
			if from < at.from {
				s.todo = append(s.todo, stretch{at.y - at.step, from, at.from, -at.step})
			}
			if to > at.to {
				s.todo = append(s.todo, stretch{at.y - at.step, at.to, to, -at.step})
			}
			x++
			for x < end && row[x]-low > span {
				x++
			}
			if x >= end {
				at = stretch{at.y + at.step, from, to, at.step}
				continue
			}
			// The stretch meets a further run, so the next row waits.
			s.todo = append(s.todo, stretch{at.y + at.step, from, to, at.step})
			at.from = x - 1
			if !s.goesOn(c, budget) {
				s.todo = append(s.todo, at)
				return
			}
		}
	}
}
