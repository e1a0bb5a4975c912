package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"

	"example.com/gridlab/impl/internal/asmgen/ymm"
)

func skipIfEmpty(word Mem) {
	CMPQ(word, Imm(0))
	JEQ(LabelRef("next"))
}

func paintBytes() {
	spreadTable, bitTable := table(32, func(i int) int { return i / 8 }), table(32, func(i int) int { return 1 << (i % 8) })
	start("paintBytesAVX2", "func(row []byte, words []uint64, value uint32)")
	value, spread, bitOf := repeated(Load(Param("value"), GP32())), ymm.Load(spreadTable), ymm.Load(bitTable)
	eachWord(1, func(word, pixels Mem) {
		skipIfEmpty(word)
		for half := range 2 {
			chosen, old := YMM(), ymm.Load(pixels.Offset(32*half))
			VPBROADCASTD(word.Offset(4*half), chosen)
			VPSHUFB(spread, chosen, chosen)
			VPCMPEQB(ymm.And(chosen, bitOf), bitOf, chosen)
			VPBLENDVB(chosen, value, old, old)
			VMOVDQU(old, pixels.Offset(32*half))
		}
	})
}

// quadBits holds bit i in quad i, for so many quads.
func quadBits(quads int) Mem {
	return table(4*quads, func(i int) int { return 1 << (i / 4) >> (i % 4 * 8) })
}

// chosenQuads fills the quads whose bits are set in a byte.
func chosenQuads(eight Mem, bitOf ymm.Vector) ymm.Vector {
	chosen := YMM()
	VPBROADCASTB(eight, chosen)
	VPCMPEQD(ymm.And(chosen, bitOf), bitOf, chosen)
	return chosen
}

func paintQuads() {
	bitTable := quadBits(8)
	start("paintQuadsAVX2", "func(row []byte, words []uint64, value uint32)")
	value, bitOf := repeated(Load(Param("value"), GP32())), ymm.Load(bitTable)
	eachWord(4, func(word, pixels Mem) {
		skipIfEmpty(word)
		for i := range 8 {
			old := ymm.Load(pixels.Offset(32 * i))
			VPBLENDVB(chosenQuads(word.Offset(i), bitOf), value, old, old)
			VMOVDQU(old, pixels.Offset(32*i))
		}
	})
}
