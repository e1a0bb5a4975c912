package pixels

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
