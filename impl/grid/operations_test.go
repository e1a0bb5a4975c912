package grid_test

import (
	"errors"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/sample"
)

func cellsOf(b *grid.Board, isSet func(grid.Point) bool) (cells []grid.Point) {
	for i := range b.Width() * b.Height() {
		if p := (grid.Point{X: i % b.Width(), Y: i / b.Width()}); isSet(p) {
			cells = append(cells, p)
		}
	}
	return cells
}

func TestOperationsActCellByCell(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := sample.Random(t)
		a := sample.Board(random)
		b, cells := a.Blank(), cellsOf(a, a.Has)
		for i := range b.Words() {
			b.Words()[i] = random.Uint64()
		}
		expect := func(name string, apply func(*grid.Board) error, want func(grid.Point) bool) {
			got := a.Clone()
			if err := apply(got); err != nil || !slices.Equal(slices.Collect(got.All()), cellsOf(a, want)) || got.Tidied() != got {
				t.Fatalf("%s is wrong: %v", name, err)
			}
		}
		expect("Invert", func(c *grid.Board) error { c.Invert(); return nil }, func(p grid.Point) bool { return !a.Has(p) })
		expect("And", func(c *grid.Board) error { return c.And(b) }, func(p grid.Point) bool { return a.Has(p) && b.Has(p) })
		expect("Or", func(c *grid.Board) error { return c.Or(b) }, func(p grid.Point) bool { return a.Has(p) || b.Has(p) })
		expect("AndNot", func(c *grid.Board) error { return c.AndNot(b) }, func(p grid.Point) bool { return a.Has(p) && !b.Has(p) })
		var bounds image.Rectangle
		var inRuns []grid.Point
		for run := range a.Runs() {
			if a.Has(grid.Point{X: run.Left - 1, Y: run.Y}) || a.Has(grid.Point{X: run.Right + 1, Y: run.Y}) {
				t.Fatalf("%v is not whole", run)
			}
			for x := run.Left; x <= run.Right; x++ {
				inRuns, bounds = append(inRuns, grid.Point{X: x, Y: run.Y}), bounds.Union(image.Rect(x, run.Y, x+1, run.Y+1))
			}
		}
		if !slices.Equal(inRuns, cells) || !slices.Equal(slices.Collect(a.All()), cells) || a.Count() != len(cells) || a.Bounds() != bounds || !a.Equal(a.Clone()) {
			t.Fatalf("%d cells, %d in runs, a count of %d; bounds %v, want %v", len(cells), len(inRuns), a.Count(), a.Bounds(), bounds)
		}
	})
}

func TestImagesGoInAndOut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := sample.Random(t)
		near := func() uint8 { return uint8(110 + random.IntN(50)) }
		pick := func() color.Color {
			return color.NRGBA{near(), near(), near(), []uint8{0, 120, 230, 255, 255}[random.IntN(5)]}
		}
		img, whole := sample.Image(random, pick)
		first, ink := img.Bounds().Min, pick()
		b, err := grid.FromImage(img)
		shades := map[[2]uint32]bool{}
		shadeAt := func(p grid.Point) [2]uint32 {
			c := img.At(first.X+p.X, first.Y+p.Y)
			_, _, _, alpha := c.RGBA()
			return [2]uint32{uint32(color.Gray16Model.Convert(c).(color.Gray16).Y), alpha}
		}
		light := cellsOf(b, func(p grid.Point) bool {
			shades[shadeAt(p)] = true
			return shadeAt(p)[0] >= 128<<8
		})
		if len(shades) == 2 {
			lighter := slices.MaxFunc(slices.Collect(maps.Keys(shades)), func(a, b [2]uint32) int { return slices.Compare(a[:], b[:]) })
			light = cellsOf(b, func(p grid.Point) bool { return shadeAt(p) == lighter })
		}
		if back, _ := grid.FromImage(b.Image()); err != nil || b.Width() != img.Bounds().Dx() || !slices.Equal(slices.Collect(b.All()), light) || b.Tidied() != b || !back.Equal(b) {
			t.Fatalf("%T: %d cells, want %d; %v", img, b.Count(), len(light), err)
		}
		want, r := sample.Pixels(whole), whole.Bounds()
		for _, p := range light {
			want[(first.Y+p.Y-r.Min.Y)*r.Dx()+first.X+p.X-r.Min.X] = img.ColorModel().Convert(ink)
		}
		if err := b.Draw(img, ink); err != nil || !slices.Equal(sample.Pixels(whole), want) {
			t.Fatalf("drawing on a %T: %v", img, err)
		}
	})
}

func TestSizesThatDoNotFitAreRefused(t *testing.T) {
	b, _ := grid.NewBoard(3, 2)
	fromBytes := func(cells grid.Bytes) error { _, err := grid.FromBytes(cells, 0, 1); return err }
	for name, err := range map[string]error{
		"And": b.And(nil), "Draw": b.Draw(image.NewGray(image.Rect(0, 0, 2, 3)), color.White),
		"few bytes": b.DrawBytes(grid.Bytes{Pix: make([]byte, 6), Width: 3, Height: 2, Stride: 4}, 1),
		"stride":    fromBytes(grid.Bytes{Pix: make([]byte, 6), Width: 3, Height: 2, Stride: 2}),
		"overflow":  fromBytes(grid.Bytes{Pix: make([]byte, 6), Width: 3, Height: 5, Stride: math.MaxInt/2 + 1}),
	} {
		if !errors.Is(err, grid.ErrSizeMismatch) {
			t.Errorf("%s: %v", name, err)
		}
	}
	var none *grid.Board
	none.Invert()
	if none.Or(nil) != nil || !none.Clone().Equal(none) || !none.Bounds().Empty() || slices.Collect(none.Runs()) != nil || !none.Image().Rect.Empty() {
		t.Error("a nil board is not the empty one")
	}
}
