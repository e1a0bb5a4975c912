package picture

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"testing"

	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/seed"
)

var knightOptions = closure.Options{Rule: closure.Knight()}

func TestALargeClosureIsDrawnWholeWithoutAReplay(t *testing.T) {
	seeds, _ := seed.Cross(12_000)
	set, _ := closure.Grow(t.Context(), seeds, knightOptions)
	g, err := NewGrowth(t.Context(), seeds, set, knightOptions)
	if err != nil || !g.ByDistance || g.last < 100 {
		t.Fatalf("%v, %v, %d steps", err, g.ByDistance, g.last)
	}
	filled := make([]bool, len(g.born))
	for run := range set.Runs() {
		for square := g.canvas.square(run.Left, run.Y); square <= g.canvas.square(run.Right, run.Y); square++ {
			filled[square] = true
		}
	}
	for square, born := range g.born {
		if born > 0 != filled[square] {
			t.Fatalf("square %d is born in step %d", square, born)
		}
	}
}

func sameColour(a, b color.Color) bool {
	return color.RGBAModel.Convert(a) == color.RGBAModel.Convert(b)
}

func TestTheGIFEndsAsThePNG(t *testing.T) {
	cross, _ := seed.Cross(2400)
	for _, seeds := range [][]grid.Point{cross[:1], cross[:40], cross, {{X: -1e9, Y: 1e9}, {X: 1e9, Y: -1e9}}} {
		set, _ := closure.Grow(t.Context(), seeds, knightOptions)
		growth, err := NewGrowth(t.Context(), seeds, set, knightOptions)
		var stillBytes, movingBytes bytes.Buffer
		if err := errors.Join(err, growth.WritePNG(&stillBytes), growth.WriteGIF(&movingBytes)); err != nil {
			t.Fatal(err)
		}
		still, errPNG := png.Decode(&stillBytes)
		moving, errGIF := gif.DecodeAll(&movingBytes)
		if errPNG != nil || errGIF != nil || still.Bounds().Dx() > maxSide+2*margin || (len(moving.Image) > 1) != (set.Count() > int64(len(seeds))) {
			t.Fatalf("%d seeds: %v, %v", len(seeds), errPNG, errGIF)
		}
		screen, red := image.NewRGBA(still.Bounds()), 0
		for _, frame := range moving.Image {
			draw.Draw(screen, screen.Rect, frame, image.Point{}, draw.Over)
		}
		for i := range len(screen.Pix) / 4 {
			x, y := i%screen.Rect.Dx(), i/screen.Rect.Dx()
			if !sameColour(screen.At(x, y), still.At(x, y)) {
				t.Fatalf("%d seeds: they differ at (%d,%d)", len(seeds), x, y)
			}
			if sameColour(still.At(x, y), markColour) {
				red++
			}
		}
		if red < len(seeds) {
			t.Errorf("%d seeds have %d red pixels", len(seeds), red)
		}
	}
}

func TestFillShowsFourKindsOfCell(t *testing.T) {
	open, _ := grid.NewBoard(4, 1)
	open.SetAll()
	open.Clear(grid.Point{X: 2})
	region, _ := flood.Fill(open, grid.Point{}, flood.Four)
	var encoded bytes.Buffer
	if err := WriteFill(&encoded, open, region, grid.Point{}); err != nil {
		t.Fatal(err)
	}
	picture, _ := png.Decode(&encoded)
	for x, want := range []color.RGBA{markColour, reachedColour, wallColour, unreachedColour} {
		if got := picture.At(margin+x*maxZoom+1, margin+1); !sameColour(got, want) {
			t.Errorf("cell %d is %v", x, got)
		}
	}
}
