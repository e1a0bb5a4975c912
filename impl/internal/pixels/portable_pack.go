package pixels

// gather returns the top bits of a word's bytes, which must have no others, as one byte.
func gather(tops uint64) uint64 { return tops * 0x0002040810204081 >> 56 }

func packRange(words []uint64, row []byte, r ranges) {
	// All eight ranges are the same, so they are turned round together.
	toInside := r.opposite>>63 - 1
	for i := range words {
		p := block(row, i)
		word := gather(r.beyond(load(p[:])))
		if load(p[:]) == load(p[8:]) && repeats(p) {
			words[i] = word*eachByte ^ toInside
			continue
		}
		word |= gather(r.beyond(load(p[8:]))) << 8
		word |= gather(r.beyond(load(p[16:])))<<16 | gather(r.beyond(load(p[24:])))<<24
		word |= gather(r.beyond(load(p[32:])))<<32 | gather(r.beyond(load(p[40:])))<<40
		word |= gather(r.beyond(load(p[48:])))<<48 | gather(r.beyond(load(p[56:])))<<56
		words[i] = word ^ toInside
	}
}

// packEqual is packRange for a range of one byte, which takes fewer operations.
func packEqual(words []uint64, row []byte, only byte) {
	all := uint64(only) * eachByte
	differs := func(p []byte) uint64 {
		word := load(p) ^ all
		return gather(((word | topBits) - eachByte | word) & topBits)
	}
	for i := range words {
		p := block(row, i)
		word := differs(p[:])
		if load(p[:]) == load(p[8:]) && repeats(p) {
			words[i] = ^(word * eachByte)
			continue
		}
		word |= differs(p[8:])<<8 | differs(p[16:])<<16 | differs(p[24:])<<24
		words[i] = ^(word | differs(p[32:])<<32 | differs(p[40:])<<40 | differs(p[48:])<<48 | differs(p[56:])<<56)
	}
}

// repeats reports whether a block is its first 16 bytes four times. Most of a drawing or a map is flat
// colour, where one word answers for the block. Callers compare the first two words, which mostly settles it.
func repeats(p *[64]byte) bool {
	return [16]byte(p[:]) == [16]byte(p[16:]) && [16]byte(p[16:]) == [16]byte(p[32:]) && [16]byte(p[32:]) == [16]byte(p[48:])
}

func packMembers(words []uint64, row []byte, members *[256]byte) {
	four := func(p []byte) uint64 {
		return uint64(members[p[0]]) + 2*uint64(members[p[1]]) + 4*(uint64(members[p[2]])+2*uint64(members[p[3]]))
	}
	for i := range words {
		var word uint64
		for p := row[64*i:][:64]; len(p) >= 8; p = p[8:] {
			word = word>>8 | four(p)<<56 | four(p[4:])<<60
		}
		words[i] = word
	}
}

// Quads are tested in pairs, with an answer in the top bit of each half of a word. Over 16 quads,
// those for the even ones collect in the low half, and the others in the high one.
const pairTops = eachHalf << 31

// everyPair turns the answers for the last pair into those for all eight.
func everyPair(answers uint64) uint64 { return answers >> 14 * 0x5555 }

// addAnswers merges the two halves into the next 16 bits of a row.
func addAnswers(words []uint64, quarter int, answers uint64) {
	words[quarter/4] = words[quarter/4]>>16 | answers<<31&^(1<<48-1) | answers&^(1<<48-1)
}

func packBox(words []uint64, row []byte, r ranges) {
	inside := func(pair []byte) uint64 { return (pairTops - r.outside(load(pair))>>1) & pairTops }
	for quarter := range 4 * len(words) {
		p := block(row, quarter)
		answers := inside(p[56:])
		if load(p[:]) == load(p[8:]) && repeats(p) {
			answers = everyPair(answers)
		} else {
			answers |= inside(p[:])>>14 | inside(p[8:])>>12 | inside(p[16:])>>10 | inside(p[24:])>>8 | inside(p[32:])>>6 | inside(p[40:])>>4 | inside(p[48:])>>2
		}
		addAnswers(words, quarter, answers)
	}
}

func packLightPairs(words []uint64, row []byte) {
	const channel, least = 0xff * eachHalf, (128<<24 - 1<<15) / 0x101
	light := func(p []byte) uint64 {
		pair := load(p)
		return (pair&channel*19595 + pair>>8&channel*38470 + pair>>16&channel*7471 + pairTops - least*eachHalf) & pairTops
	}
	for quarter := range 4 * len(words) {
		p := block(row, quarter)
		answers := light(p[56:])
		if load(p[:]) == load(p[8:]) && repeats(p) {
			answers = everyPair(answers)
		} else {
			answers |= light(p[:])>>14 | light(p[8:])>>12 | light(p[16:])>>10 | light(p[24:])>>8 | light(p[32:])>>6 | light(p[40:])>>4 | light(p[48:])>>2
		}
		addAnswers(words, quarter, answers)
	}
}
