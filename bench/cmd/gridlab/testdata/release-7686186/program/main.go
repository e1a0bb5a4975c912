// Command program is written against release 7686186, and uses all that it exported.
package main

import (
	"context"
	"fmt"
	"iter"

	benchclosure "example.com/gridlab/bench/closure"
	benchflood "example.com/gridlab/bench/flood"
	benchking "example.com/gridlab/bench/king"
	benchleaper "example.com/gridlab/bench/leaper"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/king"
	"example.com/gridlab/impl/leaper"
	"example.com/gridlab/impl/seed"
)

type (
	escape    = func(king.Problem) (bool, error)
	fill      = func(*grid.Board, grid.Point, flood.Connectivity) (*grid.Board, error)
	grow      = func(context.Context, []grid.Point, closure.Options) (*closure.Set, error)
	construct = func(int) ([]grid.Point, error)
)

var (
	_ = []error{grid.ErrDeclined, closure.ErrMemoryLimit}

	_ struct{ X, Y int }                  = grid.Point{}
	_ func(int, int) (*grid.Board, error) = grid.NewBoard
	_ interface {
		All() iter.Seq[grid.Point]
		Blank() *grid.Board
		Clear(grid.Point)
		Count() int
		Equal(*grid.Board) bool
		Has(grid.Point) bool
		Height() int
		Inside(grid.Point) bool
		Set(grid.Point)
		SetAll()
		Stride() int
		Width() int
		Words() []uint64
	} = &grid.Board{}

	_ = []escape{king.Analytic, king.BitsetBFS, king.SliceBFS, king.WordFlood}
	_ = append(king.Contenders(), king.Contender{Name: "", Idea: "", CanEscape: escape(nil)})
	_ interface {
		Attacks(grid.Point) bool
		Validate() error
	} = king.Problem{N: int(0), Queen: grid.Point{}, King: grid.Point{}, Target: grid.Point{}}

	_ struct{ P, Q, X, Y int64 }       = leaper.Query{}
	_ func(leaper.Query) (bool, error) = leaper.BoxBFS
	_                                  = []func(leaper.Query) bool{leaper.Formula, leaper.Lattice}
	_                                  = append(leaper.Contenders(), leaper.Contender{Name: "", Idea: "", Answer: (func([]leaper.Query) ([]bool, error))(nil)})

	_ = []fill{flood.Fill, flood.Queue, flood.Scanline, flood.Sweeps, flood.Tiles, flood.WordRuns}
	_ = append(flood.Contenders(), flood.Contender{Name: "", Idea: "", Fill: fill(nil)})

	_                               = []grow{closure.Bitsliced, closure.Dense, closure.Grow, closure.HashMap, closure.Octagon, closure.Parallel, closure.Tiled}
	_                               = append(closure.Contenders(), closure.Contender{Name: "", Idea: "", Grow: grow(nil)})
	_                               = closure.Options{Rule: closure.Knight(), MemoryLimit: int64(0), Progress: func(int64) {}}
	_ struct{ P, Q, Threshold int } = closure.Rule{}
	_ struct{ Y, Left, Right int }  = closure.Run{}
	_ interface {
		Moves() []grid.Point
		Validate() error
	} = closure.Rule{}
	_ interface {
		All() iter.Seq[grid.Point]
		Contains(grid.Point) bool
		Count() int64
		Runs() iter.Seq[closure.Run]
	} = &closure.Set{}

	_                                                                    = []construct{seed.Best, seed.Checker, seed.Comb, seed.Cross, seed.OffsetCross}
	_                                                                    = append(seed.Constructions(), seed.Construction{Name: "", Idea: "", Seeds: construct(nil)})
	_                                                                    = seed.Found{Seeds: []grid.Point{}, Cells: int64(0), Record: "", Steps: int(0), Evaluations: int64(0)}
	_                                                                    = seed.SearchOptions{Seed: uint64(0), Steps: int(0), Improved: func(seed.Found) {}}
	_ func(int) int64                                                    = seed.Required
	_ func(context.Context, int, seed.SearchOptions) (seed.Found, error) = seed.Search
)

func main() {
	fmt.Println(grid.MaxCells, flood.Four, flood.Eight, int64(closure.DefaultMemoryLimit), closure.MaxCoordinate, closure.MaxLeap, seed.MaxN)
	fmt.Println(benchking.Core().Name, benchleaper.Core().Item, benchclosure.Core().Package, benchflood.Core().Contenders[0].Name)
	fmt.Println(benchclosure.FileCase("a", []grid.Point{{}}).N, benchflood.FileCase("b", &grid.Board{}).Name)
	problem := benchking.Core()
	instance, _ := problem.Cases[0].Build()
	op, _ := problem.Contenders[0].Prepare(instance.Input)
	fmt.Println(problem.Benchmark(problem.Cases[0], "slice_bfs"), op.Run(), instance.Want.Check(op.Answer()), instance.Items)
}
