// Command tile generates the AVX2 and AVX-512 assembly of impl/internal/tile. The type
// Kernel in that package says what each function must do.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	padBytes = 4 * 8
	stride   = 60
	// generations bounds one call. Running a tile to its fixed point would chase
	// single cells across it, where a few generations keep all its rows busy.
	generations = 6
)

func main() {
	ConstraintExpr("!purego")
	absorbAVX2()
	owesAVX2()
	advanceAVX2()
	advanceAVX512()
	Generate()
}

// rows addresses the first row of a window parameter.
func rows(name string) Mem { return Mem{Base: Load(Param(name), GP64()), Disp: padBytes} }

func finish(result reg.Register) {
	Store(result, ReturnIndex(0))
	VZEROUPPER()
	RET()
}
