//go:build peers

package flood

import (
	"example.com/gridlab/bench/internal/boards"
	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/subject/operation"
	"example.com/gridlab/bench/peers"
	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
)

type peer interface {
	Fill() error
	Region() *grid.Board
}

func peerContenders() []suite.Contender {
	contender := func(name, idea string, convert func(boards.Input) (peer, error)) suite.Contender {
		return suite.Contender{Name: name, Idea: idea, Prepare: func(encoded []byte) (operation.Op, error) {
			p, err := boards.Decode(encoded)
			if err != nil {
				return operation.Op{}, err
			}
			ready, err := convert(p)
			return operation.Op{Run: ready.Fill, Answer: func() operation.Answer { return boards.Summary(ready.Region()) }}, err
		}}
	}
	return []suite.Contender{
		contender("leptonica", "Peer: Leptonica's pixSeedfillBinary, which sweeps 32-bit words.", func(p boards.Input) (peer, error) {
			return peers.NewLeptonica(p.Open, p.Start, flood.Eight)
		}),
		contender("opencv", "Peer: OpenCV's floodFill, a scanline fill over bytes.", func(p boards.Input) (peer, error) {
			return peers.NewOpenCV(p.Open, p.Start, flood.Eight), nil
		}),
	}
}
