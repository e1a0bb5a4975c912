//go:build peers

package paint

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/gridlab/bench/peers"
	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/paint"
)

func TestToleranceIsOpenCVsFixedRange(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 300 {
		side := 1 + random.IntN(150)
		ours, base := grid.Bytes{Pix: make([]byte, side*side), Width: side, Height: side, Stride: side}, random.IntN(237)
		for i := range ours.Pix {
			ours.Pix[i] = byte(base + random.IntN(20))
		}
		theirs, start, value := ours, image.Pt(random.IntN(side), random.IntN(side)), byte(base+random.IntN(40))
		theirs.Pix = slices.Clone(ours.Pix)
		opts := paint.Options{Connectivity: flood.Connectivity(4 + trial%2*4), Below: 1 + uint8(random.IntN(12)), Above: uint8(random.IntN(12))}
		got, errOurs := paint.Bytes(ours, start, value, opts)
		want, errTheirs := peers.OpenCVPaint(theirs, start, value, opts)
		if errOurs != nil || errTheirs != nil || got != want || !slices.Equal(ours.Pix, theirs.Pix) {
			t.Fatalf("trial %d: got %v, %v; OpenCV %v, %v", trial, got, errOurs, want, errTheirs)
		}
	}
}
