//go:build peers

package closure

import (
	"fmt"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/subject/operation"
	"example.com/gridlab/bench/peers"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
)

func peerContenders() []suite.Contender {
	return []suite.Contender{{Name: "cpp_dense", Idea: "Peer: a dense array of counters in C++ at -O3.", Prepare: func(encoded []byte) (operation.Op, error) {
		t, err := suite.Decode[task](encoded)
		if err == nil && t.Rule != closure.Knight() {
			err = fmt.Errorf("%w: it knows only the knight with threshold 4", grid.ErrDeclined)
		}
		dense := peers.NewDense(t.Seeds)
		return operation.Op{Run: dense.Grow, Answer: func() operation.Answer { return answer(runsOf(dense.Cells)) }}, err
	}}}
}
