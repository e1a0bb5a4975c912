// Package limits states how much input gridlab takes. Each limit is far above real
// use, and is tested before the memory that it guards is allocated.
package limits

import (
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/seed"
)

// The limits. The README's table of them is checked by a test.
const (
	FileBytes     = 2 << 30 // after decompression
	LineBytes     = 256 << 20
	MapCells      = grid.MaxCells
	Seeds         = 20_000_000
	Coordinate    = closure.MaxCoordinate
	Leap          = closure.MaxLeap
	ClosureMemory = closure.DefaultMemoryLimit
	CheckedCells  = 50_000_000 // in the closure of a file that is benchmarked
	Queries       = 50_000_000
	KingSide      = 1_000_000
	Knights       = seed.MaxN
	Rounds        = 10_000
	SolverOutput  = 16 << 20
)
