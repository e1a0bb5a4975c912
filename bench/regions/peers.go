//go:build peers

package regions

import (
	"example.com/gridlab/bench/internal/boards"
	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/subject/operation"
	"example.com/gridlab/bench/peers"
)

func peer(name, idea string, op func(*peers.Components) operation.Op) []suite.Contender {
	return []suite.Contender{{Name: name, Idea: idea, Prepare: func(encoded []byte) (operation.Op, error) {
		in, err := boards.Decode(encoded)
		return op(peers.NewComponents(boards.Bytes(in.Open))), err
	}}}
}

func statsPeers() []suite.Contender {
	return peer("opencv_stats", "Peer: OpenCV's connectedComponentsWithStats, with Spaghetti.", func(c *peers.Components) operation.Op {
		return operation.Op{Run: c.Measure, Answer: func() operation.Answer { return answer(c.Regions()) }}
	})
}

func labelPeers() []suite.Contender {
	return peer("opencv_labels", "Peer: OpenCV's connectedComponents, with Spaghetti.", func(c *peers.Components) operation.Op {
		return operation.Op{Run: c.Label, Answer: func() operation.Answer { return labelAnswer(c.Labels()) }}
	})
}
