package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"

	"example.com/gridlab/impl/internal/asmgen/ymm"
)

// packBytes looks up the low half of a byte in the set, and the high half picks a bit of that.
func packBytes() {
	bitTable := table(32, func(i int) int { return 1 << (i % 8) })
	start("packBytesAVX2", "func(words []uint64, row []byte, set *[32]byte)")
	set, small, large := Mem{Base: Load(Param("set"), GP64())}, YMM(), YMM()
	VBROADCASTI128(set, small)
	VBROADCASTI128(set.Offset(16), large)
	top, nibble, bitOf := constant(0x80808080), constant(0x0f0f0f0f), ymm.Load(bitTable)
	eachWord(1, func(word, pixels Mem) {
		for half := range 2 {
			v, a, b, bit, found := ymm.Load(pixels.Offset(32*half)), YMM(), YMM(), YMM(), GP32()
			// A lookup gives 0 for a byte whose top bit is set.
			VPSHUFB(v, small, a)
			VPXOR(top, v, b)
			VPSHUFB(b, large, b)
			VPSHUFB(ymm.And(ymm.Right(v, 4), nibble), bitOf, bit)
			VPCMPEQB(ymm.And(ymm.Or(a, b), bit), bit, bit)
			VPMOVMSKB(bit, found)
			MOVL(found, word.Offset(4*half))
		}
	})
}

// eachEight stores a bit for each quad, which is the top one of what test returns.
func eachEight(test func(quads ymm.Vector) ymm.Vector) {
	eachWord(4, func(word, pixels Mem) {
		for i := range 8 {
			found := GP32()
			VMOVMSKPS(test(ymm.Load(pixels.Offset(32*i))), found)
			MOVB(found.As8(), word.Offset(i))
		}
	})
}

func packQuads() {
	start("packQuadsAVX2", "func(words []uint64, row []byte, low, span uint32)")
	low, span, zero := repeated(Load(Param("low"), GP32())), repeated(Load(Param("span"), GP32())), ymm.Zero()
	eachEight(func(v ymm.Vector) ymm.Vector {
		VPSUBB(low, v, v)
		VPSUBUSB(span, v, v)
		VPCMPEQD(zero, v, v)
		return v
	})
}

func packLight() {
	const light = (128<<24 - 1<<15) / 0x101
	start("packLightAVX2", "func(words []uint64, row []byte)")
	// Green's weight does not fit in a signed half, so it is counted twice.
	evens, redBlue, halfGreen, dark := constant(0x00ff00ff), constant(7471<<16|19595), constant(38470/2), constant(light-1)
	eachEight(func(v ymm.Vector) ymm.Vector {
		grey, green := ymm.And(v, evens), ymm.And(ymm.Right(v, 8), evens)
		VPMADDWD(redBlue, grey, grey)
		VPMADDWD(halfGreen, green, green)
		VPADDD(green, grey, grey)
		VPADDD(green, grey, grey)
		VPCMPGTD(dark, grey, grey)
		return grey
	})
}
