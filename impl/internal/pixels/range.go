package pixels

// ranges tests the eight bytes of a word at once, each against a range of its own.
//
// A byte is in its range if it is at most the span above the low end, counting round from 255
// to 0. Seven bits hold that distance, and leave the eighth for the answer. A longer range is
// tested by the bytes that it lacks, which are a short one.
type ranges struct {
	// low is the low ends without their top bits. flip has each top bit that they did not have.
	low, flip uint64
	// room carries into a top bit if it is added to more than the span.
	room uint64
	// opposite has the top bit of each range that stands for the bytes that it lacks.
	opposite uint64
}

// rangesOf repeats the ranges of four bytes.
func rangesOf(lows, spans uint32) ranges {
	low, span := uint64(lows)*eachHalf, uint64(spans)*eachHalf
	opposite := span & topBits
	long := opposite >> 7 * 0xff
	// What a long range lacks starts just after its end.
	end := (low&^topBits + span&^topBits + eachByte) ^ (low^span)&topBits
	low = low&^long | end&long
	room := ^span&^topBits&^long | (span&^topBits+eachByte)&long
	return ranges{low &^ topBits, ^low & topBits, room, opposite}
}

// beyond has the top bit of each byte of a word that is outside its short range.
func (r ranges) beyond(word uint64) uint64 {
	distance := (word | topBits) - r.low
	return ((distance ^ word ^ r.flip) | (distance&^topBits + r.room)) & topBits
}

// outside has the top bit of each byte of a word that is outside its range.
func (r ranges) outside(word uint64) uint64 { return r.beyond(word) ^ r.opposite }
