// Command hull generates the AVX2 assembly of impl/closure/internal/hull.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"

	"example.com/gridlab/impl/internal/asmgen/ymm"
)

func main() {
	ConstraintExpr("!purego")
	TEXT("extremesAVX2", NOSPLIT, "func(points []int, low, high *[6]int32) (fits bool)")
	Doc("extremesAVX2 takes at least four points, as x and y in turn. It reports whether all fit in 32 bits.")
	Pragma("noescape")
	at, last := Load(Param("points").Base(), GP64()), Load(Param("points").Len(), GP64())
	LEAQ(Mem{Base: at, Index: last, Scale: 8, Disp: -64}, last)
	// Each vector holds four pairs: (x, y), (2x+y, 2y+x) and (2x−y, 2y−x).
	var low, high [3]ymm.Vector
	misfits, ones := ymm.Zero(), YMM()
	VPCMPEQD(misfits, misfits, ones)
	for i := range low {
		low[i], high[i] = YMM(), YMM()
		VPSRLD(Imm(1), ones, low[i])
		VPSLLD(Imm(31), ones, high[i])
	}
	take := func(from Mem) {
		first, plain, upper, signs := ymm.Load(from), YMM(), YMM(), YMM()
		second := ymm.Load(from.Offset(32))
		VSHUFPS(Imm(0x88), second, first, plain)
		VSHUFPS(Imm(0xdd), second, first, upper)
		VPSRAD(Imm(31), plain, signs)
		VPXOR(signs, upper, upper)
		VPOR(upper, misfits, misfits)
		twice, swapped, sum, difference := YMM(), YMM(), YMM(), YMM()
		VPADDD(plain, plain, twice)
		VPSHUFD(Imm(0xb1), plain, swapped)
		VPADDD(swapped, twice, sum)
		VPSUBD(swapped, twice, difference)
		for i, v := range []ymm.Vector{plain, sum, difference} {
			VPMINSD(v, low[i], low[i])
			VPMAXSD(v, high[i], high[i])
		}
	}
	Label("points")
	take(Mem{Base: at})
	ADDQ(Imm(64), at)
	CMPQ(at, last)
	JCS(LabelRef("points"))
	take(Mem{Base: last})

	reduce := func(vectors [3]ymm.Vector, name string, pick func(b, a, result Op)) {
		out := Mem{Base: Load(Param(name), GP64())}
		for i, v := range vectors {
			other := XMM()
			VEXTRACTI128(Imm(1), v, other)
			pick(other, v.AsX(), v.AsX())
			VPSHUFD(Imm(0x4e), v.AsX(), other)
			pick(other, v.AsX(), v.AsX())
			VMOVQ(v.AsX(), out.Offset(8*i))
		}
	}
	reduce(low, "low", func(b, a, result Op) { VPMINSD(b, a, result) })
	reduce(high, "high", func(b, a, result Op) { VPMAXSD(b, a, result) })
	fits := GP8()
	VPTEST(misfits, misfits)
	SETEQ(fits)
	Store(fits, ReturnIndex(0))
	VZEROUPPER()
	RET()
	Generate()
}
