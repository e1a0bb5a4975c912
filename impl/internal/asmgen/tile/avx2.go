package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"example.com/gridlab/impl/internal/asmgen/ymm"
)

func absorbAVX2() {
	TEXT("absorbAVX2", NOSPLIT, "func(w, west, east *[72]uint64) uint64")
	Pragma("noescape")
	w, west, east, same := rows("w"), rows("west"), rows("east"), ymm.Cleared()
	for at := 15 * 32; at >= 0; at -= 32 {
		old := ymm.Load(w.Offset(at))
		now := ymm.Or(old, ymm.Or(ymm.Right(ymm.Load(west.Offset(at)), stride), ymm.Left(ymm.Load(east.Offset(at)), stride)))
		VMOVDQU(now, w.Offset(at))
		SHLQ(Imm(4), same)
		ORQ(ymm.Equal(old, now), same)
	}
	NOTQ(same)
	finish(same)
}

func owesAVX2() {
	TEXT("owesAVX2", NOSPLIT, "func(w, west, east *[72]uint64) (toWest, toEast bool)")
	Pragma("noescape")
	w, neighbours := rows("w"), []Mem{rows("west"), rows("east")}
	owed := []ymm.Vector{ymm.Zero(), ymm.Zero()}
	for at := 0; at < 16*32; at += 32 {
		own := ymm.Load(w.Offset(at))
		for side, shared := range []ymm.Vector{ymm.Left(own, stride), ymm.Right(own, stride)} {
			VPOR(ymm.AndNot(shared, ymm.Load(neighbours[side].Offset(at))), owed[side], owed[side])
		}
	}
	for side, v := range owed {
		flag := GP8()
		VPTEST(v, v)
		SETNE(flag)
		Store(flag, ReturnIndex(side))
	}
	VZEROUPPER()
	RET()
}

// tally counts the attackers that stand in two rows, the given number of columns to
// either side.
func tally(above, below ymm.Vector, columns uint64) ymm.Tally {
	one, both := ymm.Or(above, below), ymm.And(above, below)
	return ymm.Add(
		ymm.Pair{One: ymm.Left(one, columns), Both: ymm.Left(both, columns)},
		ymm.Pair{One: ymm.Right(one, columns), Both: ymm.Right(both, columns)})
}

// advanceAVX2 runs each generation over the span of rows that can change. The
// old rows roll through registers, so no vector waits for the one before it.
func advanceAVX2() {
	TEXT("advanceAVX2", NOSPLIT, "func(w *[72]uint64, fresh uint64) uint64")
	Pragma("noescape")
	w, fresh, left := rows("w"), Load(Param("fresh"), GP64()), GP64()
	MOVQ(U32(generations), left)
	Label("generation")
	TESTQ(fresh, fresh)
	JEQ(LabelRef("done"))
	y, last, bound := reg.RCX, GP64(), ymm.Cleared()
	BSFQ(fresh, y)
	SUBQ(Imm(2), y)
	CMOVQLT(bound, y)
	ANDQ(I8(-4), y)
	BSRQ(fresh, last)
	ADDQ(Imm(2), last)
	MOVQ(U32(63), bound)
	CMPQ(last, bound)
	CMOVQGT(bound, last)
	XORQ(fresh, fresh)
	here := w.Idx(y, 8)
	current, up2 := ymm.Load(here), YMM()
	VPERM2I128(Imm(0x21), current, ymm.Load(here.Offset(-32)), up2)

	Label("vector")
	next, down2, up1, down1 := ymm.Load(here.Offset(32)), YMM(), YMM(), YMM()
	VPERM2I128(Imm(0x21), next, current, down2)
	VPALIGNR(Imm(8), up2, current, up1)
	VPALIGNR(Imm(8), current, down2, down1)
	now := ymm.Or(current, ymm.FourOrMore(tally(up2, down2, 1), tally(up1, down1, 2)))
	VMOVDQU(now, here)
	changed := ymm.Differ(current, now)
	SHLQ(reg.CL, changed)
	ORQ(changed, fresh)
	VMOVDQA(down2, up2)
	VMOVDQA(next, current)
	ADDQ(Imm(4), y)
	CMPQ(y, last)
	JLE(LabelRef("vector"))

	DECQ(left)
	JNE(LabelRef("generation"))
	Label("done")
	finish(fresh)
}
