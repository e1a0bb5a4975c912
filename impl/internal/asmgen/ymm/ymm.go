// Package ymm lets the generators write AVX2 code as Go expressions. Each function emits
// instructions that put their result in a new register, and returns that register.
package ymm

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Vector is a register of four words.
type Vector = reg.VecVirtual

// Load reads four words.
func Load(m operand.Mem) Vector {
	v := build.YMM()
	build.VMOVDQU(m, v)
	return v
}

// Zero returns four zero words.
func Zero() Vector {
	v := build.YMM()
	build.VPXOR(v, v, v)
	return v
}

func apply(instruction func(b, a, result operand.Op), a Vector, b operand.Op) Vector {
	v := build.YMM()
	instruction(b, a, v)
	return v
}

// And returns a & b.
func And(a Vector, b operand.Op) Vector { return apply(build.VPAND, a, b) }

// Or returns a | b.
func Or(a Vector, b operand.Op) Vector { return apply(build.VPOR, a, b) }

// AndNot returns a &^ b.
func AndNot(a operand.Op, b Vector) Vector { return apply(build.VPANDN, b, a) }

// Left returns v << by.
func Left(v Vector, by uint64) Vector {
	out := build.YMM()
	build.VPSLLQ(operand.Imm(by), v, out)
	return out
}

// Right returns v >> by.
func Right(v Vector, by uint64) Vector {
	out := build.YMM()
	build.VPSRLQ(operand.Imm(by), v, out)
	return out
}

// Equal returns a bit for each of the four words that are the same in a and b.
func Equal(a, b Vector) reg.GPVirtual {
	same, bits := build.YMM(), build.GP64()
	build.VPCMPEQQ(a, b, same)
	build.VMOVMSKPD(same, bits.As32())
	return bits
}

// Differ is the complement of Equal, and sets the zero flag if no word differs.
func Differ(a, b Vector) reg.GPVirtual {
	bits := Equal(a, b)
	build.XORL(operand.Imm(15), bits.As32())
	return bits
}

// Pair is the cells attacked from at least one of two places, and from both.
type Pair struct{ One, Both Vector }

// Tally is the cells with at least 1, 2, 3 and 4 attackers.
type Tally [4]Vector

// Add sums two pairs.
func Add(a, b Pair) Tally {
	split, paired := And(a.One, b.One), Or(a.Both, b.Both)
	return Tally{Or(a.One, b.One), Or(split, paired), And(split, paired), And(a.Both, b.Both)}
}

// FourOrMore returns the cells with at least four attackers in both tallies together.
func FourOrMore(a, b Tally) Vector {
	return Or(Or(Or(a[3], b[3]), And(a[1], b[1])), Or(And(a[0], b[2]), And(a[2], b[0])))
}

// Cleared returns a general register that holds zero.
func Cleared() reg.GPVirtual {
	r := build.GP64()
	build.XORL(r.As32(), r.As32())
	return r
}
