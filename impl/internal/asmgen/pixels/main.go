// Command pixels generates the AVX2 assembly of impl/internal/pixels. Each function does for
// whole words what its namesake in that package does for a row.
package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"example.com/gridlab/impl/internal/asmgen/ymm"
)

func main() {
	ConstraintExpr("!purego")
	packBytes()
	packQuads()
	packLight()
	paintBytes()
	paintQuads()
	paintRuns()
	Generate()
}

var tables int

// table declares constant bytes.
func table(size int, at func(i int) int) Mem {
	tables++
	global := GLOBL(fmt.Sprint("table", tables), RODATA|NOPTR)
	for i := 0; i < size; i += 8 {
		var word uint64
		for j := range 8 {
			word |= uint64(uint8(at(i+j))) << (8 * j)
		}
		DATA(i, U64(word))
	}
	return global
}

// repeated fills a vector with the four bytes of a general register.
func repeated(r reg.Register) ymm.Vector {
	v := YMM()
	VMOVD(r, v.AsX())
	VPBROADCASTD(v.AsX(), v)
	return v
}

func constant(quad uint32) ymm.Vector {
	r := GP32()
	MOVL(U32(quad), r)
	return repeated(r)
}

// eachWord runs body for each of at least one word, and the 64 pixels that go with it.
func eachWord(depth int, body func(word, pixels Mem)) {
	word, left, pixels := Load(Param("words").Base(), GP64()), Load(Param("words").Len(), GP64()), Load(Param("row").Base(), GP64())
	Label("word")
	body(Mem{Base: word}, Mem{Base: pixels})
	Label("next")
	ADDQ(Imm(8), word)
	ADDQ(U32(64*depth), pixels)
	DECQ(left)
	JNE(LabelRef("word"))
	VZEROUPPER()
	RET()
}

func start(name, signature string) {
	TEXT(name, NOSPLIT, signature)
	Pragma("noescape")
}
