package main

import (
	"math/bits"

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

// quadBits holds bit i in quad i.
func quadBits() Mem {
	return table(32, func(i int) int { return 1 << (i / 4) >> (i % 4 * 8) })
}

// chosenQuads fills the quads whose bits are set in a byte.
func chosenQuads(eight Mem, bitOf ymm.Vector) ymm.Vector {
	chosen := YMM()
	VPBROADCASTB(eight, chosen)
	VPCMPEQD(ymm.And(chosen, bitOf), bitOf, chosen)
	return chosen
}

func paintQuads() {
	bitTable := quadBits()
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

// paintRuns takes eight cells at a time, in which at most four runs start.
func paintRuns() {
	// Byte i of entry k counts the bits of k up to bit i.
	rankTable, bitTable := table(8*256, func(i int) int { return bits.OnesCount(uint(i / 8 & (2<<(i%8) - 1))) }), quadBits()
	start("paintRunsAVX2", "func(row []int32, words, runs []uint64, values []int32) (count int)")
	row, left := Load(Param("row").Base(), GP64()), Load(Param("row").Len(), GP64())
	cells, values := Load(Param("words").Base(), GP64()), Load(Param("values").Base(), GP64())
	inRuns := Load(Param("runs").Base(), GP64())
	ranks, runs, before, bitOf := GP64(), ymm.Cleared(), ymm.Cleared(), ymm.Load(bitTable)
	LEAQ(rankTable, ranks)
	Label("eight")
	eight, starts, picks := GP64(), GP64(), YMM()
	MOVBQZX(Mem{Base: inRuns}, eight)
	LEAQ(Mem{Base: before, Index: eight, Scale: 2}, starts)
	ANDNQ(eight, starts, starts)
	SHRQ(Imm(7), eight)
	MOVQ(eight, before)
	VPMOVZXBD(Mem{Base: ranks, Index: starts, Scale: 8}, picks)
	VPERMD(Mem{Base: values, Index: runs, Scale: 4}, picks, picks)
	VMOVDQU(ymm.And(picks, chosenQuads(Mem{Base: cells}, bitOf)), Mem{Base: row})
	POPCNTQ(starts, starts)
	ADDQ(starts, runs)
	INCQ(cells)
	INCQ(inRuns)
	ADDQ(Imm(32), row)
	SUBQ(Imm(8), left)
	JNE(LabelRef("eight"))
	Store(runs, ReturnIndex(0))
	VZEROUPPER()
	RET()
}
