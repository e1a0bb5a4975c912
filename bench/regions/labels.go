package regions

import (
	"slices"

	"example.com/gridlab/bench/internal/boards"
	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/subject/operation"
	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/regions"
)

// LabelProblem returns the cases and contenders of Labels. A case's size is the board's side.
func LabelProblem() suite.Problem {
	problem := problemOf("Labels", labelled)
	for _, c := range regions.LabelContenders() {
		problem.Contenders = append(problem.Contenders, suite.Contender{Name: c.Name, Idea: c.Idea, Prepare: func(encoded []byte) (operation.Op, error) {
			in, err := boards.Decode(encoded)
			labels, count := slices.Repeat([]int32{-1}, in.Open.Width()*in.Open.Height()), 0
			return operation.Op{
				Run: func() (err error) {
					count, err = c.Label(labels, in.Open, flood.Eight)
					return err
				},
				Answer: func() operation.Answer { return labelAnswer(labels, count) },
			}, err
		}})
	}
	problem.Contenders = append(problem.Contenders, labelPeers()...)
	return problem
}

// LabelFileCase makes a case of Labels of a user's map. Its size is the longer side.
func LabelFileCase(name string, open *grid.Board) suite.Case {
	return boards.Solver(labelled).FileCase(name, open)
}

func labelled(open *grid.Board) (suite.Instance, error) {
	labels, count := make([]int32, open.Width()*open.Height()), 0
	boards.EachRegion(open, func(_ grid.Point, cells func(func(grid.Point))) {
		count++
		cells(func(p grid.Point) { labels[p.Y*open.Width()+p.X] = int32(count) })
	})
	return boards.Input{Open: open}.Instance(labelAnswer(labels, count), int64(len(labels)))
}

func labelAnswer(labels []int32, count int) operation.Answer {
	a := operation.Answer{Count: int64(count)}
	for pair := range slices.Chunk(labels, 2) {
		a.Mix(uint64(pair[0])<<32 ^ uint64(uint32(pair[len(pair)-1])))
	}
	return a
}
