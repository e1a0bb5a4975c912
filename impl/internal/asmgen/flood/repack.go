package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// shuffle interleaves bytes. Within a 128-bit half, a byte's place has seven bits,
// three for the register and four for the position, and each round rotates them
// by one. Three rounds turn rows into tiles, and four more turn them back.
func shuffle(in [8]reg.VecVirtual, rounds int) [8]reg.VecVirtual {
	for range rounds {
		var out [8]reg.VecVirtual
		for k := range 4 {
			out[2*k], out[2*k+1] = YMM(), YMM()
			VPUNPCKLBW(in[k+4], in[k], out[2*k])
			VPUNPCKHBW(in[k+4], in[k], out[2*k+1])
		}
		in = out
	}
	return in
}

// tilesAt addresses the eight tiles of a column of words.
func tilesAt(tiles, word reg.Register) Mem {
	r := GP64()
	IMUL3Q(Imm(64), word, r)
	ADDQ(tiles, r)
	return Mem{Base: r}
}

func pack() {
	TEXT("packAVX2", NOSPLIT, "func(tiles, rows, skip []uint64, stride int)")
	Pragma("noescape")
	tiles, rows, skip := base("tiles"), base("rows"), base("skip")
	stride := Load(Param("stride"), GP64())
	eachVector("block", stride, func(word, _, _ reg.Register) {
		to := tilesAt(tiles, word)
		var v [8]reg.VecVirtual
		for y := range v {
			v[y] = YMM()
			VMOVDQU(at(skip, word), v[y])
			VPANDN(at(rows, word), v[y], v[y])
			ADDQ(stride, word)
		}
		for k, pair := range shuffle(v, 3) {
			VMOVDQU(pair.AsX(), to.Offset(16*k))
			VEXTRACTI128(Imm(1), pair, to.Offset(128+16*k))
		}
	})
	VZEROUPPER()
	RET()
}

func unpack() {
	TEXT("unpackAVX2", NOSPLIT, "func(out, rows, tiles []uint64, stride int)")
	Pragma("noescape")
	out, rows, tiles := base("out"), base("rows"), base("tiles")
	stride := Load(Param("stride"), GP64())
	eachVector("block", stride, func(word, _, _ reg.Register) {
		from := tilesAt(tiles, word)
		var v [8]reg.VecVirtual
		for k := range v {
			v[k] = YMM()
			VBROADCASTI128(from.Offset(16*k), v[k])
			VINSERTI128(Imm(1), from.Offset(128+16*k), v[k], v[k])
		}
		for _, free := range shuffle(v, 4) {
			VPANDN(at(rows, word), free, free)
			VMOVDQU(free, at(out, word))
			ADDQ(stride, word)
		}
	})
	VZEROUPPER()
	RET()
}
