// Package paint holds the benchmark cases of the paint bucket. Each recolours the largest region
// of an 8-bit image in place, 8-connected, and returns its size and box. Every contender may keep
// its buffers from one operation to the next.
package paint

import (
	"bytes"
	"image"

	"example.com/gridlab/bench/internal/boards"
	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/subject/operation"
	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/paint"
)

// Problem returns the cases and contenders. A case's size is the image's side.
func Problem() suite.Problem {
	solver := boards.Solver(solved)
	problem := suite.Problem{Name: "Paint", Package: "example.com/gridlab/bench/paint", Item: "cell", Trials: solver.Trials,
		Cases: append(solver.Cases(100, 1000), suite.Case{Name: "speck", N: speckSide, Build: speck})}
	for _, c := range paint.Contenders() {
		problem.Contenders = append(problem.Contenders, contender(c.Name, c.Idea, c.New))
	}
	problem.Contenders = append(problem.Contenders, peerContenders()...)
	return problem
}

// FileCase makes a case of a user's map. Its size is the longer side.
func FileCase(name string, open *grid.Board) suite.Case {
	return boards.Solver(solved).FileCase(name, open)
}

// contender paints with 2 and 3 in turn. So each operation does the whole job, and none is
// charged for restoring the image.
func contender(name, idea string, newFunc func() paint.Func) suite.Contender {
	return suite.Contender{Name: name, Idea: idea, Prepare: func(encoded []byte) (operation.Op, error) {
		in, err := boards.Decode(encoded)
		cells, value, bucket := boards.Bytes(in.Open), byte(2), newFunc()
		var result paint.Result
		return operation.Op{
			Run: func() (err error) {
				value ^= 1
				result, err = bucket(cells, image.Point(in.Start), value, paint.Options{Connectivity: flood.Eight})
				return err
			},
			Answer: func() operation.Answer { return answer(painted(in.Open, cells, value), result) },
		}, err
	}}
}

// painted returns the cells that have the value. It is empty if any other has changed.
func painted(open *grid.Board, cells grid.Bytes, value byte) *grid.Board {
	region, before := open.Blank(), boards.Bytes(open).Pix
	for y := range cells.Height {
		row, rowBefore := cells.Pix[y*cells.Width:][:cells.Width], before[y*cells.Width:][:cells.Width]
		if bytes.Equal(row, rowBefore) {
			continue
		}
		for x, cell := range row {
			if cell == value {
				region.Set(grid.Point{X: x, Y: y})
			} else if cell != rowBefore[x] {
				return open.Blank()
			}
		}
	}
	return region
}

func answer(region *grid.Board, r paint.Result) operation.Answer {
	a := boards.Summary(region)
	a.Mix(uint64(r.Size), uint64(r.Bounds.Min.X), uint64(r.Bounds.Min.Y), uint64(r.Bounds.Max.X), uint64(r.Bounds.Max.Y))
	return a
}

func solved(open *grid.Board) (suite.Instance, error) {
	region, in, err := boards.LargestRegion(open)
	if err != nil {
		return suite.Instance{}, err
	}
	return instance(in, region)
}

func instance(in boards.Input, region *grid.Board) (suite.Instance, error) {
	var want paint.Result
	for p := range region.All() {
		want = paint.Result{Size: want.Size + 1, Bounds: want.Bounds.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))}
	}
	return in.Instance(answer(region, want), int64(want.Size))
}

const speckSide = 4096

// speck walls off 10×10 cells in the middle of an open image.
func speck() (suite.Instance, error) {
	const side, first = 10, speckSide / 2
	open, err := grid.NewBoard(speckSide, speckSide)
	if err != nil {
		return suite.Instance{}, err
	}
	open.SetAll()
	for i := -1; i <= side; i++ {
		for _, p := range []grid.Point{{X: i, Y: -1}, {X: i, Y: side}, {X: -1, Y: i}, {X: side, Y: i}} {
			open.Clear(p.Add(grid.Point{X: first, Y: first}))
		}
	}
	in := boards.Input{Open: open, Start: grid.Point{X: first, Y: first}}
	return instance(in, in.Region())
}
