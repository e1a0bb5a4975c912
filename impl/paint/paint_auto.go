package paint

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"

	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/pixels"
)

// Painter paints one region after another. It keeps its memory, so once it has met an image's
// size and its kind of region, it allocates nothing. The zero value is ready to use. A Painter
// is for one goroutine at a time.
type Painter struct {
	canvas canvas
	scan   scan
	open   *grid.Board
	starts []grid.Point
	filler flood.Filler
}

// Bytes gives a value to the region of start. It fails with [flood.ErrStartOutside],
// [flood.ErrBadConnectivity] or [grid.ErrTooLarge], or if [grid.Bytes.Validate] does.
func (p *Painter) Bytes(cells grid.Bytes, start image.Point, value byte, opts Options) (Result, error) {
	opts, err := checkedBytes(cells, start, opts)
	if err != nil {
		return Result{}, err
	}
	p.canvas.reset(pixels.Layout{Pix: cells.Pix, Stride: cells.Stride, Depth: 1}, cells.Width, cells.Height)
	p.canvas.likeChannels(start, opts)
	// One store of all four bytes spares the loads that follow a stall.
	var quad [4]byte
	binary.LittleEndian.PutUint32(quad[:], uint32(value))
	return p.paint(start, quad, opts)
}

// Image gives a colour to the region of start. It fails as [Painter.Bytes] does. Gray, Alpha,
// Paletted, RGBA and NRGBA images are quick. Any other is read whole, a pixel at a time.
func (p *Painter) Image(img draw.Image, start image.Point, c color.Color, opts Options) (Result, error) {
	bounds, layout := img.Bounds(), pixels.LayoutOf(img)
	opts, err := opts.checked(start, bounds)
	if err != nil {
		return Result{}, err
	}
	start = start.Sub(bounds.Min)
	p.canvas.reset(layout, bounds.Dx(), bounds.Dy())
	var found Result
	if paletted, isPaletted := img.(*image.Paletted); isPaletted {
		p.canvas.likeColours(start, paletted.Palette, opts)
	} else if layout.Depth > 0 {
		p.canvas.likeChannels(start, opts)
	}
	if layout.Depth > 0 {
		found, err = p.paint(start, pixels.Stored(img, c), opts)
	} else {
		found, err = p.paintAny(img, start, c, opts)
	}
	found.Bounds = found.Bounds.Add(bounds.Min)
	return found, err
}

func (p *Painter) paint(start image.Point, value [4]byte, opts Options) (_ Result, err error) {
	c, s := &p.canvas, &p.scan
	mark, exists := c.unlike(value)
	s.reset(start, mark, mark != value, opts.slack())
	if !exists {
		for y := range c.height {
			c.fill(y, 0, c.width, value)
		}
		s.found = Result{c.width * c.height, image.Rect(0, 0, c.width, c.height)}
	} else if !s.runUntil(c, c.firstBudget()) {
		err = p.finish(value, opts)
	}
	for _, run := range s.marked {
		c.fill(run.y, run.from, run.to, value)
	}
	// The painter must not keep the image alive.
	c.Pix = nil
	return s.found, err
}

// finish goes on with a region that outlasted the first budget, in the way that a few rows say is quicker.
func (p *Painter) finish(value [4]byte, opts Options) error {
	c, s := &p.canvas, &p.scan
	if err := p.sizeBoard(); err != nil {
		return err
	}
	// If the rows misled, this budget bounds the loss.
	if c.isQuickerToScan(p.open) && s.runUntil(c, 2*c.costOfPacking()) {
		return nil
	}
	for y := range c.height {
		c.packRow(p.open, y)
	}
	p.starts = p.starts[:0]
	for _, at := range s.todo {
		p.starts = at.appendStarts(p.starts, p.open)
	}
	rest, err := p.filler.Fill(p.open, opts.Connectivity, p.starts...)
	c.paint(rest.Cells, rest.Bounds, value)
	s.found = Result{s.found.Size + rest.Size, s.found.Bounds.Union(rest.Bounds)}
	return err
}

func (p *Painter) sizeBoard() (err error) {
	if p.open.Width() != p.canvas.width || p.open.Height() != p.canvas.height {
		p.open, err = grid.NewBoard(p.canvas.width, p.canvas.height)
	}
	return err
}

// paintAny knows an image only by its methods.
func (p *Painter) paintAny(img draw.Image, start image.Point, c color.Color, opts Options) (Result, error) {
	if err := p.sizeBoard(); err != nil {
		return Result{}, err
	}
	first := img.Bounds().Min
	like := boxAround(channelsOf(img.At(first.X+start.X, first.Y+start.Y)), opts)
	clear(p.open.Words())
	for y := range p.open.Height() {
		for x := range p.open.Width() {
			if like.Has(new(channelsOf(img.At(first.X+x, first.Y+y)))) {
				p.open.Set(grid.Point{X: x, Y: y})
			}
		}
	}
	region, err := p.filler.Fill(p.open, opts.Connectivity, grid.Point(start))
	if err != nil {
		return Result{}, err
	}
	return Result{region.Size, region.Bounds}, region.Cells.Draw(img, c)
}
