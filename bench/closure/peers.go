//go:build peers

package closure

import (
	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/subject/operation"
	"example.com/gridlab/bench/peers"
	"example.com/gridlab/impl/grid"
)

func peerContenders() []suite.Contender {
	return []suite.Contender{{Name: "cpp_dense", Idea: "Peer: a dense array of counters in C++ at -O3.", Prepare: func(encoded []byte) (operation.Op, error) {
		seeds, err := suite.Decode[[]grid.Point](encoded)
		dense := peers.NewDense(seeds)
		return operation.Op{Run: dense.Grow, Answer: func() operation.Answer { return answer(runsOf(dense.Cells)) }}, err
	}}}
}
