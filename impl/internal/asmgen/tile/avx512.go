package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"example.com/gridlab/impl/internal/asmgen/ymm"
)

// Truth tables for VPTERNLOGQ, built from those of its three inputs.
const (
	inA, inB, inC = 0xf0, 0xcc, 0xaa

	parity = inA ^ inB ^ inC
	// carry is the majority of A, C and a third input, given their parity B.
	carry    = inA&inC | (inA^inC)&^inB
	anyOf    = inA | inB | inC
	allOf    = inA & inB & inC
	orDiffer = inA | (inB ^ inC)
)

// ternary overwrites a with a function of a, b and c.
func ternary(table uint64, a, b, c reg.VecVirtual) reg.VecVirtual {
	VPTERNLOGQ(Imm(table), c, b, a)
	return a
}

// fullAdder destroys a and b.
func fullAdder(a, b, c reg.VecVirtual) (sum, twos reg.VecVirtual) {
	sum = ternary(parity, a, b, c)
	return sum, ternary(carry, b, sum, c)
}

// advanceAVX512 holds the whole tile in eight registers, and so ignores which
// rows are fresh.
func advanceAVX512() {
	TEXT("advanceAVX512", NOSPLIT, "func(w *[72]uint64, fresh uint64) uint64")
	Pragma("noescape")
	w, left, fresh := rows("w"), GP64(), ymm.Cleared()
	zero := ZMM()
	VPXORQ(zero, zero, zero)
	tile := [10]reg.VecVirtual{0: zero, 9: zero}
	for k := 1; k <= 8; k++ {
		tile[k] = ZMM()
		VMOVDQU64(w.Offset(64*(k-1)), tile[k])
	}
	MOVQ(U32(generations), left)

	Label("generation")
	changed := ZMM()
	VPXORQ(changed, changed, changed)
	attackers := neighbours(tile[0], tile[1], tile[2])
	for k := 1; k <= 8; k++ {
		now := withAttacked(tile[k], attackers)
		if k < 8 {
			attackers = neighbours(tile[k], tile[k+1], tile[k+2])
		}
		ternary(orDiffer, changed, now, tile[k])
		VMOVDQA64(now, tile[k])
	}
	lanes := K()
	VPTESTMQ(changed, changed, lanes)
	KORTESTW(lanes, lanes)
	JEQ(LabelRef("done"))
	DECQ(left)
	JNE(LabelRef("generation"))
	NOTQ(fresh)

	Label("done")
	for k := 1; k <= 8; k++ {
		VMOVDQU64(tile[k], w.Offset(64*(k-1)))
	}
	finish(fresh)
}

// neighbours returns the eight rows of current as each knight move sees them.
func neighbours(previous, current, next reg.VecVirtual) (moved []reg.VecVirtual) {
	add := func(high, low reg.VecVirtual, rows, columns uint64) {
		left, right := ZMM(), ZMM()
		VALIGNQ(Imm(rows), low, high, left)
		VPSRLQ(Imm(columns), left, right)
		VPSLLQ(Imm(columns), left, left)
		moved = append(moved, left, right)
	}
	add(current, previous, 6, 1)
	add(current, previous, 7, 2)
	add(next, current, 1, 2)
	add(next, current, 2, 1)
	return moved
}

// withAttacked returns old and the cells set in at least four of v. Three adders
// and an AND leave four twos, and any two of those make four.
func withAttacked(old reg.VecVirtual, v []reg.VecVirtual) reg.VecVirtual {
	sumA, twosA := fullAdder(v[0], v[1], v[2])
	sumB, twosB := fullAdder(v[3], v[4], v[5])
	sum, twosC := fullAdder(sumA, sumB, v[6])
	oddTwos, fours := fullAdder(twosA, twosB, twosC)
	return ternary(anyOf, ternary(allOf, oddTwos, sum, v[7]), fours, old)
}
