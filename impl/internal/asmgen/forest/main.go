// Command forest generates the AVX2 assembly of impl/internal/forest. Each function does what its
// namesake in that package does, in a third of the instructions that the compiler takes.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"example.com/gridlab/impl/internal/asmgen/ymm"
)

// The offsets of the fields of a meeting, and its size.
const (
	marksField      = 0
	marksAboveField = 8
	contactsField   = 16
	inTopRowField   = 24
	straightField   = 32
	runField        = 36
	meetingSize     = 40
)

func main() {
	ConstraintExpr("!purego")
	inherit()
	plant()
	Generate()
}

// eachMeeting runs body for each of at least one meeting.
func eachMeeting(body func(meeting Mem)) {
	meeting, left := Load(Param("meetings"), GP64()), Load(Param("count"), GP64())
	Label("meeting")
	body(Mem{Base: meeting})
	ADDQ(Imm(meetingSize), meeting)
	DECQ(left)
	JNE(LabelRef("meeting"))
}

// eachBit runs body while places has a bit, and then clears the lowest. The zero flag must say whether it has none.
func eachBit(name string, places reg.Register, body func()) {
	JEQ(LabelRef(name + "Done"))
	Label(name)
	body()
	BLSRQ(places, places)
	JNE(LabelRef(name))
	Label(name + "Done")
}

func rank(marks Op, places reg.Register) reg.Register {
	r := GP64()
	// BLSMSK would do both, but on Zen 5 it waits for the old value of its result.
	LEAQ(Mem{Base: places, Disp: -1}, r)
	XORQ(places, r)
	ANDQ(marks, r)
	POPCNTQ(r, r)
	return r
}

func number(m Mem) reg.GPVirtual {
	r := GP64()
	MOVL(m, r.As32())
	return r
}

// numberAt turns the index in a register into the address of that number.
func numberAt(index reg.Register) Mem {
	LEAQ(Mem{Base: Load(Param("numbers").Base(), GP64()), Index: index, Scale: 4}, index)
	return Mem{Base: index}
}

func inherit() {
	// Eight quads of all ones come before eight of zero, so a load from within picks the first few.
	masks := GLOBL("masks", RODATA|NOPTR)
	for i := range 8 {
		DATA(8*i, U64(-uint64(1-i/4)))
	}
	TEXT("inheritAVX2", NOSPLIT, "func(numbers, parents []int32, meetings *uint64, count, run, runAbove int) (last, fresh int)")
	Pragma("noescape")
	ours, theirs := numberAt(Load(Param("run"), GP64())), numberAt(Load(Param("runAbove"), GP64()))
	parents, fresh := Mem{Base: Load(Param("parents").Base(), GP64())}, ymm.Cleared()
	index := func() reg.GPVirtual {
		r := GP64()
		Load(Param("numbers").Base(), r)
		NEGQ(r)
		ADDQ(ours.Base, r)
		SARQ(Imm(2), r)
		return r
	}
	eachMeeting(func(m Mem) {
		goStraight(ours, theirs, m.Offset(straightField), masks)
		MOVL(index().As32(), m.Offset(runField))
		marks, marksAbove, contacts, places := GP64(), GP64(), m.Offset(contactsField), GP64()
		MOVQ(m.Offset(marksAboveField), marksAbove)
		MOVQ(m.Offset(marksField), marks)
		above := func() reg.GPVirtual { return number(parents.Idx(number(theirs.Idx(rank(marksAbove, places), 4)), 4)) }

		MOVQ(marks, places)
		ANDQ(contacts, places)
		eachBit("first", places, func() { MOVL(above().As32(), ours.Idx(rank(marks, places), 4)) })

		ANDNQ(contacts, marks, places)
		ANDQ(marksAbove, places)
		eachBit("merge", places, func() {
			b, at := above(), ours.Idx(rank(marks, places), 4)
			a := number(at)
			CMPL(a.As32(), b.As32())
			JEQ(LabelRef("united"))
			MOVL(unite(parents, a, b), at)
			Label("united")
		})

		MOVQ(contacts, places)
		ANDNQ(marks, places, places)
		POPCNTQ(places, places)
		ADDQ(places, fresh)
		POPCNTQ(marks, marks)
		LEAQ(ours.Idx(marks, 4), ours.Base)
		POPCNTQ(marksAbove, marks)
		LEAQ(theirs.Idx(marks, 4), theirs.Base)
	})
	Store(index(), Return("last"))
	Store(fresh, Return("fresh"))
	VZEROUPPER()
	RET()
}

// goStraight copies the numbers of so many runs, and moves both addresses on to the last of them.
func goStraight(ours, theirs, count, masks Mem) {
	left, mask, rest := GP64(), GP64(), YMM()
	MOVLQSX(count, left)
	TESTQ(left, left)
	JEQ(LabelRef("copied"))
	Label("eight")
	CMPQ(left, Imm(8))
	JLE(LabelRef("rest"))
	VMOVDQU(ymm.Load(theirs.Offset(4)), ours.Offset(4))
	ADDQ(Imm(32), ours.Base)
	ADDQ(Imm(32), theirs.Base)
	SUBQ(Imm(8), left)
	JMP(LabelRef("eight"))
	Label("rest")
	SHLQ(Imm(2), left)
	LEAQ(masks.Offset(32), mask)
	SUBQ(left, mask)
	chosen := ymm.Load(Mem{Base: mask})
	VPMASKMOVD(theirs.Offset(4), chosen, rest)
	VPMASKMOVD(rest, chosen, ours.Offset(4))
	ADDQ(left, ours.Base)
	ADDQ(left, theirs.Base)
	Label("copied")
}

func unite(parents Mem, a, b reg.GPVirtual) (root reg.Register) {
	for i, n := range []reg.GPVirtual{a, b} {
		climb, top := []string{"climbA", "climbB"}[i], []string{"topA", "topB"}[i]
		Label(climb)
		parent := number(parents.Idx(n, 4))
		CMPL(parent.As32(), n.As32())
		JEQ(LabelRef(top))
		MOVL(parents.Idx(parent, 4), parent.As32())
		MOVL(parent.As32(), parents.Idx(n, 4))
		MOVL(parent.As32(), n.As32())
		JMP(LabelRef(climb))
		Label(top)
	}
	least := GP32()
	MOVL(a.As32(), least)
	CMPL(b.As32(), least)
	CMOVLLT(b.As32(), least)
	MOVL(least, parents.Idx(a, 4))
	MOVL(least, parents.Idx(b, 4))
	return least
}

func plant() {
	TEXT("plantAVX2", NOSPLIT, "func(numbers, parents []int32, meetings *uint64, count, next int, flip uint64) (after int)")
	Pragma("noescape")
	parents, next, flip := Mem{Base: Load(Param("parents").Base(), GP64())}, GP64(), Load(Param("flip"), GP64())
	Load(Param("next"), next)
	eachMeeting(func(m Mem) {
		run := GP64()
		MOVLQSX(m.Offset(runField), run)
		ours, marks, places, apart := numberAt(run), GP64(), GP64(), GP64()
		MOVQ(m.Offset(marksField), marks)
		MOVQ(m.Offset(inTopRowField), places)
		XORQ(flip, places)
		MOVQ(m.Offset(contactsField), apart)
		ANDNQ(marks, apart, apart)
		ANDQ(apart, places)
		eachBit("alone", places, func() {
			MOVL(next.As32(), ours.Idx(rank(marks, places), 4))
			MOVL(next.As32(), parents.Idx(next, 4))
			INCQ(next)
		})
	})
	Store(next, Return("after"))
	RET()
}
