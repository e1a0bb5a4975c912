package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"example.com/gridlab/impl/internal/asmgen/ymm"
)

// relax finds the whole row's gains before it stores any: a load that straddles
// a recent store would stall, and make each vector wait for the one before.
func relax() {
	// The two halves mask off the lane that would wrap round the row's start or end.
	rowEnds := GLOBL("rowEnds", RODATA|NOPTR)
	for lane, keep := range []uint64{0, 1, 1, 1, 1, 1, 1, 0} {
		DATA(8*lane, U64(-keep))
	}

	TEXT("relaxAVX2", NOSPLIT, "func(region, open, gain []uint64, at, stride int, diagonal uint64) int")
	Pragma("noescape")
	first, stride := Load(Param("at"), GP64()), Load(Param("stride"), GP64())
	got, open, gain := address(at(base("region"), first)), address(at(base("open"), first)), base("gain")
	below, above := address(at(got, stride)), address(Mem{Base: got})
	ADDQ(got, above)
	SUBQ(below, above)
	diagonal, anyGain := YMM(), ymm.Zero()
	argument, _ := Param("diagonal").Resolve()
	VPBROADCASTQ(argument.Addr, diagonal)

	eachVector("find", stride, func(word, unmoved, last reg.Register) {
		near := func(offset int) ymm.Vector {
			return ymm.Or(ymm.Load(at(above, word).Offset(offset)), at(below, word).Offset(offset))
		}
		beside := func(offset int) ymm.Vector {
			return ymm.Or(ymm.And(near(offset), diagonal), at(got, word).Offset(offset))
		}
		free := ymm.AndNot(at(open, word), ymm.Load(at(got, word)))
		VPTEST(free, free)
		JEQ(LabelRef("found"))
		straight, left, right := near(0), ymm.Right(beside(-8), 63), ymm.Left(beside(8), 63)
		TESTQ(word, word)
		JNE(LabelRef("notFirst"))
		VPAND(rowEnds, left, left)
		Label("notFirst")
		CMPQ(word, last)
		JNE(LabelRef("notLast"))
		VPAND(rowEnds.Offset(32), right, right)
		Label("notLast")
		slanted := ymm.And(ymm.Or(ymm.Left(straight, 1), ymm.Right(straight, 1)), diagonal)
		VPAND(ymm.Or(ymm.Or(straight, slanted), ymm.Or(left, right)), free, free)
		VPOR(free, anyGain, anyGain)
		Label("found")
		VMOVDQU(free, at(gain, unmoved))
	})
	changed := ymm.Cleared()
	VPTEST(anyGain, anyGain)
	JEQ(LabelRef("done"))

	zero := ymm.Zero()
	eachVector("fill", stride, func(word, unmoved, _ reg.Register) {
		seeds := ymm.Load(at(gain, unmoved))
		lanes := ymm.Differ(seeds, zero)
		JEQ(LabelRef("next"))
		POPCNTQ(lanes, lanes)
		ADDQ(lanes, changed)
		room := ymm.Load(at(open, word))
		Comment("Seeds that cover every open cell need no spreading.")
		VPTEST(room, seeds)
		JCS(LabelRef("store"))
		wholeRuns(seeds, room)
		Label("store")
		VMOVDQU(ymm.Or(seeds, at(got, word)), at(got, word))
		Label("next")
	})
	Label("done")
	Store(changed, ReturnIndex(0))
	VZEROUPPER()
	RET()
}

// wholeRuns is the vector form of the Go function of that name, in place.
func wholeRuns(seeds, room ymm.Vector) {
	sum := YMM()
	VPADDQ(seeds, room, sum)
	carried := ymm.AndNot(room, sum)
	for step := uint64(1); step < 64; step *= 2 {
		VPOR(ymm.And(ymm.Right(seeds, step), room), seeds, seeds)
		if step < 32 {
			room = ymm.And(ymm.Right(room, step), room)
		}
	}
	VPOR(carried, seeds, seeds)
}
