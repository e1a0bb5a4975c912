// Command closure generates the AVX2 assembly of impl/closure/internal/bitboard. The
// type Kernel in that package says what it must do.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"example.com/gridlab/impl/internal/asmgen/ymm"
)

func main() {
	ConstraintExpr("!purego")
	// Entry k of the table selects the words whose bits are set in k.
	laneMasks := GLOBL("laneMasks", RODATA|NOPTR)
	for i := range 16 * 4 {
		DATA(8*i, U64(-uint64(i/4>>(i%4)&1)))
	}

	TEXT("relaxWordsAVX2", NOSPLIT, "func(cells []uint64, first, stride int, todo uint64) (words, west, east uint64, full int)")
	Pragma("noescape")
	row, down, up, masks := GP64(), Load(Param("stride"), GP64()), GP64(), GP64()
	LEAQ(Mem{Base: Load(Param("cells").Base(), GP64()), Index: Load(Param("first"), GP64()), Scale: 8}, row)
	SHLQ(Imm(3), down)
	MOVQ(down, up)
	NEGQ(up)
	LEAQ(laneMasks, masks)
	todo := Load(Param("todo"), GP64())
	words, west, east, full := ymm.Cleared(), ymm.Cleared(), ymm.Cleared(), ymm.Cleared()

	Label("vector")
	BSFQ(todo, reg.RCX)
	JEQ(LabelRef("done"))
	here, lanes := GP64(), GP64()
	LEAQ(Mem{Base: row, Index: reg.RCX, Scale: 8}, here)
	MOVQ(U32(15), lanes)
	SHLQ(reg.CL, lanes)
	ANDQ(todo, lanes)
	XORQ(lanes, todo)
	SHRQ(reg.CL, lanes)
	SHLQ(Imm(5), lanes)

	// tally counts the attackers that are rows above or below and columns aside.
	tally := func(rows uint8, columns uint64) ymm.Tally {
		pair := func(offset int) ymm.Pair {
			above, below := ymm.Load(Mem{Base: here, Index: up, Scale: rows, Disp: offset}), Mem{Base: here, Index: down, Scale: rows, Disp: offset}
			return ymm.Pair{One: ymm.Or(above, below), Both: ymm.And(above, below)}
		}
		join := func(high, low ymm.Pair, by uint64) ymm.Pair {
			return ymm.Pair{
				One:  ymm.Or(ymm.Left(high.One, by), ymm.Right(low.One, 64-by)),
				Both: ymm.Or(ymm.Left(high.Both, by), ymm.Right(low.Both, 64-by)),
			}
		}
		middle := pair(0)
		return ymm.Add(join(middle, pair(-8), columns), join(pair(8), middle, 64-columns))
	}
	attacked := ymm.And(ymm.FourOrMore(tally(2, 1), tally(1, 2)), Mem{Base: masks, Index: lanes, Scale: 1})
	old, zero := ymm.Load(Mem{Base: here}), ymm.Zero()
	gain := ymm.AndNot(attacked, old)
	changed := ymm.Differ(gain, zero)
	JEQ(LabelRef("vector"))
	now, ones := ymm.Or(old, gain), YMM()
	VMOVDQU(now, Mem{Base: here})
	VPCMPEQQ(zero, zero, ones)
	completed := ymm.Equal(now, ones)
	ANDQ(changed, completed)
	POPCNTQ(completed, completed)
	ADDQ(completed, full)
	record := func(lanes, into reg.Register) {
		SHLQ(reg.CL, lanes)
		ORQ(lanes, into)
	}
	record(changed, words)
	record(ymm.Differ(ymm.Left(gain, 62), zero), west)
	record(ymm.Differ(ymm.Right(gain, 62), zero), east)
	JMP(LabelRef("vector"))

	Label("done")
	for i, result := range []reg.Register{words, west, east, full} {
		Store(result, ReturnIndex(i))
	}
	VZEROUPPER()
	RET()
	Generate()
}
