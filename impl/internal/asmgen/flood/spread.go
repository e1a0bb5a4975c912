package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"

	"example.com/gridlab/impl/internal/asmgen/ymm"
)

// spread takes eight tiles in two vectors, so that one's steps hide the other's latency.
func spread() {
	TEXT("spreadAVX2", NOSPLIT, "func(cells, rooms []uint64, diagonal uint64)")
	Pragma("noescape")
	cells, rooms, left := base("cells"), base("rooms"), Load(Param("rooms").Len(), GP64())
	notEast, diagonal, mask := YMM(), YMM(), GP64()
	MOVQ(U64(0x7f7f7f7f7f7f7f7f), mask)
	VMOVQ(mask, notEast.AsX())
	VPBROADCASTQ(notEast.AsX(), notEast)
	VMOVQ(Load(Param("diagonal"), GP64()), diagonal.AsX())
	VPBROADCASTQ(diagonal.AsX(), diagonal)

	Label("batch")
	var got, room [2]ymm.Vector
	for i := range got {
		room[i] = ymm.Load(Mem{Base: rooms, Disp: 32 * i})
		got[i] = ymm.And(room[i], Mem{Base: cells, Disp: 32 * i})
	}
	// step also takes each run to its east end, by the carry of an addition.
	step := func(from, room ymm.Vector) ymm.Vector {
		east := YMM()
		VPADDB(from, room, east)
		VPXOR(room, east, east)
		wide := ymm.Or(ymm.Or(from, east), ymm.And(ymm.Right(from, 1), notEast))
		twice := YMM()
		VPADDB(from, from, twice)
		source := ymm.Or(from, ymm.And(ymm.Or(wide, twice), diagonal))
		return ymm.And(ymm.Or(wide, ymm.Or(ymm.Left(source, 8), ymm.Right(source, 8))), room)
	}
	Label("steps")
	var gains [2]ymm.Vector
	for i := range got {
		before := step(step(step(got[i], room[i]), room[i]), room[i])
		VMOVDQA(step(before, room[i]), got[i])
		gains[i] = ymm.AndNot(got[i], before)
	}
	gain := ymm.Or(gains[0], gains[1])
	VPTEST(gain, gain)
	JNE(LabelRef("steps"))
	for i := range got {
		VMOVDQU(got[i], Mem{Base: cells, Disp: 32 * i})
	}
	ADDQ(Imm(64), cells)
	ADDQ(Imm(64), rooms)
	SUBQ(Imm(8), left)
	JNE(LabelRef("batch"))
	VZEROUPPER()
	RET()
}
