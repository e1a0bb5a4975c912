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

	TEXT("relaxAVX2", NOSPLIT, "func(region, open, gain []uint64, at, rowStep, stride int, todo, allowed, diagonal uint64) (rows uint64, words int)")
	Pragma("noescape")
	stride, todo, gain := Load(Param("stride"), GP64()), Load(Param("todo"), GP64()), base("gain")
	rows, words, diagonal, zero := ymm.Cleared(), ymm.Cleared(), YMM(), ymm.Zero()
	VPBROADCASTQ(argument("diagonal"), diagonal)

	Label("row")
	first := GP64()
	BSFQ(todo, first)
	JEQ(LabelRef("done"))
	IMULQ(argument("rowStep"), first)
	ADDQ(argument("at"), first)
	got, open := address(at(base("region"), first)), address(at(base("open"), first))
	below, above := address(at(got, stride)), address(Mem{Base: got, Index: got, Scale: 1})
	SUBQ(below, above)
	anyGain := ymm.Zero()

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
	row := GP64()
	BLSIQ(todo, row)
	XORQ(row, todo)
	VPTEST(anyGain, anyGain)
	JEQ(LabelRef("row"))
	ORQ(row, rows)
	ADDQ(row, row)
	ANDQ(argument("allowed"), row)
	ORQ(row, todo)

	eachVector("fill", stride, func(word, unmoved, _ reg.Register) {
		seeds := ymm.Load(at(gain, unmoved))
		lanes := ymm.Differ(seeds, zero)
		JEQ(LabelRef("next"))
		POPCNTQ(lanes, lanes)
		ADDQ(lanes, words)
		room := ymm.Load(at(open, word))
		Comment("Seeds that cover every open cell need no spreading.")
		VPTEST(room, seeds)
		JCS(LabelRef("store"))
		wholeRuns(seeds, room)
		Label("store")
		VMOVDQU(ymm.Or(seeds, at(got, word)), at(got, word))
		Label("next")
	})
	JMP(LabelRef("row"))

	Label("done")
	Store(rows, ReturnIndex(0))
	Store(words, ReturnIndex(1))
	VZEROUPPER()
	RET()
}

func argument(name string) Mem {
	resolved, err := Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return resolved.Addr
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
