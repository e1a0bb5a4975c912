package paint_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/sample"
	_ "example.com/gridlab/impl/internal/seeded"
	"example.com/gridlab/impl/paint"
)

func drawOptions(random *rand.Rand) paint.Options {
	tolerances := []uint8{0, 0, 3, 6, 9, 60, 255}
	return paint.Options{Connectivity: flood.Connectivity(4 * random.IntN(3)), Below: tolerances[random.IntN(7)], Above: tolerances[random.IntN(7)]}
}

// byDefinition returns the region of start, given each pixel's channels in reading order.
func byDefinition(channels [][4]int, width int, start image.Point, opts paint.Options) (*grid.Board, paint.Result) {
	like, _ := grid.NewBoard(width, len(channels)/width)
	for i, pixel := range channels {
		isLike := true
		for c, own := range channels[start.Y*width+start.X] {
			isLike = isLike && own-int(opts.Below) <= pixel[c] && pixel[c] <= own+int(opts.Above)
		}
		if isLike {
			like.Set(grid.Point{X: i % width, Y: i / width})
		}
	}
	region, bounds := sample.Reach(like, opts.Connectivity == flood.Eight, grid.Point(start))
	return region, paint.Result{Size: region.Count(), Bounds: bounds}
}

func expectBytesPainted(t *rapid.T, random *rand.Rand, bucket paint.Func, width, height int) {
	cells := grid.Bytes{Width: width, Height: height, Stride: width + random.IntN(3)}
	base, spread, run := []int{0, 120, 244}[random.IntN(3)], 1+random.IntN(12), []int{1, 1, 5, 150}[random.IntN(4)]
	var channels [][4]int
	for i, value := 0, base; i < (height-1)*cells.Stride+width; i++ {
		if random.IntN(run) == 0 {
			value = base + random.IntN(spread)*min(random.IntN(3), 1)
		}
		if cells.Pix = append(cells.Pix, byte(value)); i%cells.Stride < width {
			channels = append(channels, [4]int{value})
		}
	}
	start, value, opts := image.Pt(random.IntN(width), random.IntN(height)), byte(base+random.IntN(16)), drawOptions(random)
	region, want := byDefinition(channels, width, start, opts)
	wantPix := slices.Clone(cells.Pix)
	for p := range region.All() {
		wantPix[p.Y*cells.Stride+p.X] = value
	}
	if got, err := bucket(cells, start, value, opts); err != nil || got != want || !slices.Equal(cells.Pix, wantPix) {
		t.Fatalf("bytes with %+v: got %v, want %v; %v", opts, got, want, err)
	}
}

func expectImagePainted(t *rapid.T, random *rand.Rand, painter *paint.Painter, width, height int) {
	spread := []int{1, 4, 9, 70}[random.IntN(4)]
	near := func() uint8 { return uint8(125 + random.IntN(spread)*(random.IntN(4)/3)) }
	pick := func() color.Color { return color.NRGBA{near(), near(), near(), near() + 60} }
	img, whole := sample.SizedImage(random, width, height, pick)
	var channels [][4]int
	for _, c := range sample.Pixels(img) {
		straight, isStraight := c.(color.NRGBA)
		if !isStraight {
			straight = color.NRGBA(color.RGBAModel.Convert(c).(color.RGBA))
		}
		channels = append(channels, [4]int{int(straight.R), int(straight.G), int(straight.B), int(straight.A)})
	}
	bounds, r, ink, opts := img.Bounds(), whole.Bounds(), pick(), drawOptions(random)
	start := image.Pt(random.IntN(width), random.IntN(height))
	region, want := byDefinition(channels, width, start, opts)
	want.Bounds = want.Bounds.Add(bounds.Min)
	wantPixels := sample.Pixels(whole)
	for p := range region.All() {
		wantPixels[(bounds.Min.Y+p.Y-r.Min.Y)*r.Dx()+bounds.Min.X+p.X-r.Min.X] = img.ColorModel().Convert(ink)
	}
	if got, err := painter.Image(img, start.Add(bounds.Min), ink, opts); err != nil || got != want || !slices.Equal(sample.Pixels(whole), wantPixels) {
		t.Fatalf("%T with %+v: got %v, want %v; %v", img, opts, got, want, err)
	}
}

func TestEachContenderPaintsBytesAfterBytesByTheDefinition(t *testing.T) {
	for _, c := range paint.Contenders() {
		t.Run(c.Name, rapid.MakeCheck(func(t *rapid.T) {
			random, bucket := sample.Random(t), c.New()
			for width, height := range sample.Sizes(random, 6) {
				expectBytesPainted(t, random, bucket, width, height)
			}
		}))
	}
}

func TestOnePainterServesAnySizesAndTypesOfImage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random, painter := sample.Random(t), new(paint.Painter)
		for width, height := range sample.Sizes(random, 10) {
			if random.IntN(5) == 0 {
				expectBytesPainted(t, random, painter.Bytes, width, height)
			} else {
				expectImagePainted(t, random, painter, width, height)
			}
		}
	})
}

func TestAWarmPainterAllocatesNothing(t *testing.T) {
	var painter paint.Painter
	inks, r := []color.Color{color.RGBA{1, 2, 3, 255}, color.RGBA{200, 200, 200, 255}}, image.Rect(0, 0, 300, 200)
	for _, img := range []draw.Image{image.NewGray(r), image.NewRGBA(r), image.NewPaletted(r, inks)} {
		size := 0
		twice := func() {
			for _, ink := range inks {
				result, _ := painter.Image(img, image.Pt(9, 9), ink, paint.Options{})
				size = result.Size
			}
		}
		twice()
		if allocs := testing.AllocsPerRun(3, twice); allocs > 0 || size != 300*200 {
			t.Errorf("%T: %v allocations for %d pixels", img, allocs, size)
		}
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	cells := grid.Bytes{Pix: make([]byte, 4), Width: 2, Height: 2, Stride: 2}
	for _, c := range paint.Contenders() {
		failure := func(cells grid.Bytes, x int, connectivity flood.Connectivity) error {
			_, err := c.New()(cells, image.Pt(x, 0), 1, paint.Options{Connectivity: connectivity})
			return err
		}
		for want, err := range map[error]error{
			flood.ErrStartOutside: failure(cells, 2, 4), flood.ErrBadConnectivity: failure(cells, 0, 6),
			grid.ErrSizeMismatch: failure(grid.Bytes{Pix: cells.Pix, Width: 2, Height: 2, Stride: 3}, 0, 4),
		} {
			if !errors.Is(err, want) || slices.Max(cells.Pix) != 0 {
				t.Errorf("%s: got %v, want %v", c.Name, err, want)
			}
		}
	}
}

func ExampleImage() {
	img := image.NewGray(image.Rect(0, 0, 5, 1))
	copy(img.Pix, []byte{10, 12, 90, 11, 10})
	result, _ := paint.Image(img, image.Pt(0, 0), color.White, paint.Options{Below: 5, Above: 5})
	fmt.Printf("%d %v %d\n", result.Size, result.Bounds, img.Pix)
	// Output: 2 (0,0)-(2,1) [255 255 90 11 10]
}
