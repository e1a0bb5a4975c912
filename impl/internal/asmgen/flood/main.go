// Command flood generates the AVX2 assembly of impl/flood/internal/kernel. The type Set
// in that package says what each function must do.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	ConstraintExpr("!purego")
	pack()
	unpack()
	relax()
	Generate()
}

func base(slice string) reg.Register { return Load(Param(slice).Base(), GP64()) }

// eachVector runs body at word 0, 4, 8… of a row. The last vector is moved back
// to end with the row, so it may overlap the one before. body is also given the
// position that the vector would have had without that.
func eachVector(name string, stride reg.Register, body func(word, unmoved, last reg.Register)) {
	unmoved, word, last := GP64(), GP64(), GP64()
	LEAQ(Mem{Base: stride, Disp: -4}, last)
	XORL(unmoved.As32(), unmoved.As32())
	Label(name)
	MOVQ(unmoved, word)
	CMPQ(word, last)
	CMOVQGT(last, word)
	body(word, unmoved, last)
	ADDQ(Imm(4), unmoved)
	CMPQ(unmoved, stride)
	JLT(LabelRef(name))
}

func at(slice, word reg.Register) Mem { return Mem{Base: slice, Index: word, Scale: 8} }

func address(m Mem) reg.Register {
	r := GP64()
	LEAQ(m, r)
	return r
}
