package main

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"example.com/gridlab/impl/internal/asmgen/ymm"
)

// prefetchDistance is in bytes. Labels that have left the cache must be fetched before a store can change them.
const prefetchDistance = 16384

// paintRuns takes eight columns at a time, in which at most four runs start. A word that is all walls or all
// open in both rows needs only stores.
func paintRuns() {
	// Byte i of entry k counts the bits of k up to bit i.
	rankTable := table(8*256, func(i int) int { return bits.OnesCount(uint(i / 8 & (2<<(i%8) - 1))) })
	bitTable := quadBits(16)
	start("paintRunsAVX2", "func(upper, lower []int32, top, bottom []uint64, values []int32) (count int)")
	base := func(name string) Mem { return Mem{Base: Load(Param(name).Base(), GP64())} }
	rows, cells, values := [2]Mem{base("upper"), base("lower")}, [2]Mem{base("top"), base("bottom")}, base("values")
	left, ranks, starts, before := Load(Param("upper").Len(), GP64()), GP64(), GP64(), ymm.Cleared()
	bitOf := [2]ymm.Vector{ymm.Load(bitTable), ymm.Load(bitTable.Offset(32))}
	LEAQ(rankTable, ranks)

	findStarts := func() {
		union := GP64()
		MOVQ(cells[0], union)
		ORQ(cells[1], union)
		LEAQ(Mem{Base: before, Index: union, Scale: 2}, starts)
		ANDNQ(union, starts, starts)
		SHRQ(Imm(63), union)
		MOVQ(union, before)
	}
	// paintEight takes the columns from 8*i on. A quad of chosen is positive for a set cell, and else 0.
	paintEight := func(i int, chosen func(row int) ymm.Vector) {
		eight, picks := GP64(), YMM()
		MOVBQZX(starts.As8L(), eight)
		SHRQ(Imm(8), starts)
		VPMOVZXBD(Mem{Base: ranks, Index: eight, Scale: 8}, picks)
		VPERMD(values, picks, picks)
		for row := range rows {
			labels := chosen(row)
			VPSIGND(labels, picks, labels)
			VMOVDQU(labels, rows[row].Offset(32*i))
		}
		POPCNTQ(eight, eight)
		LEAQ(values.Idx(eight, 4), values.Base)
	}
	advance := func(columns int) {
		for row := range rows {
			ADDQ(U32(4*columns), rows[row].Base)
			ADDQ(U32(columns/8), cells[row].Base)
		}
		SUBQ(U32(columns), left)
	}

	Label("word")
	TESTQ(left, left)
	JEQ(LabelRef("done"))
	findStarts()
	CMPQ(left, Imm(64))
	JLT(LabelRef("eight"))
	for row := range rows {
		for line := range 4 {
			PREFETCHT0(rows[row].Offset(prefetchDistance + 64*line))
		}
	}
	// A word is flat if both rows are all like the last cell of the top one.
	flat, value := GP64(), YMM()
	MOVQ(cells[0], flat)
	SARQ(Imm(63), flat)
	CMPQ(cells[0], flat)
	JNE(LabelRef("uneven"))
	CMPQ(cells[1], flat)
	JNE(LabelRef("uneven"))
	LEAQ(values.Idx(starts, 4), values.Base)
	ANDL(values, flat.As32())
	VMOVD(flat.As32(), value.AsX())
	VPBROADCASTD(value.AsX(), value)
	for row := range rows {
		for i := range 8 {
			VMOVDQU(value, rows[row].Offset(32*i))
		}
	}
	advance(64)
	JMP(LabelRef("word"))

	Label("uneven")
	for quarter := range 4 {
		sixteen := [2]reg.VecVirtual{YMM(), YMM()}
		for row := range rows {
			VPBROADCASTW(cells[row].Offset(2*quarter), sixteen[row])
		}
		for half := range 2 {
			paintEight(2*quarter+half, func(row int) ymm.Vector { return ymm.And(sixteen[row], bitOf[half]) })
		}
	}
	advance(64)
	JMP(LabelRef("word"))

	Label("eight")
	paintEight(0, func(row int) ymm.Vector {
		eight := YMM()
		VPBROADCASTB(cells[row], eight)
		return ymm.And(eight, bitOf[0])
	})
	advance(8)
	JNE(LabelRef("eight"))

	Label("done")
	SUBQ(base("values").Base, values.Base)
	SHRQ(Imm(2), values.Base)
	Store(values.Base, ReturnIndex(0))
	VZEROUPPER()
	RET()
}
