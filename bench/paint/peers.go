//go:build peers

package paint

import (
	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/peers"
	"example.com/gridlab/impl/paint"
)

func peerContenders() []suite.Contender {
	return []suite.Contender{contender("opencv_paint", "Peer: OpenCV's floodFill, a scanline fill in place.", func() paint.Func { return peers.OpenCVPaint })}
}
