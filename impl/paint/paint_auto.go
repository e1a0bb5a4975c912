package paint

import (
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
	todo   []stretch
	// marked lists the runs that have a stand-in colour.
	marked []stretch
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
	return p.paint(start, [4]byte{value}, opts)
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

func (p *Painter) paint(start image.Point, value [4]byte, opts Options) (found Result, err error) {
	c := &p.canvas
	// The painter must not keep the image alive.
	defer func() { c.Pix = nil }()
	mark, exists := c.unlike(value)
	if !exists {
		for y := range c.height {
			c.fill(y, 0, c.width, value)
		}
		return Result{c.width * c.height, image.Rect(0, 0, c.width, c.height)}, nil
	}
	p.todo, p.marked = firstStretches(p.todo, start), p.marked[:0]
	scan := func(budget cost) (isDone bool) { return p.scan(&found, budget, mark, mark != value, opts.slack()) }
	if !scan(c.firstBudget()) {
		// If the estimate is wrong, the second budget keeps the loss to a factor of two.
		if err = p.sizeBoard(); err == nil && (!c.isQuickerToScan(p.open) || !scan(c.costOfPacking())) {
			err = p.finishPacked(&found, value, opts)
		}
	}
	for _, run := range p.marked {
		c.fill(run.y, run.from, run.to, value)
	}
	return found, err
}

// scan is the scanline fill. It leaves in todo what its budget was too small for.
func (p *Painter) scan(found *Result, budget cost, mark [4]byte, noting bool, slack int) (isDone bool) {
	c, todo := &p.canvas, p.todo
	for budget > 0 && len(todo) > 0 {
		at := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if uint(at.y) >= uint(c.height) {
			continue
		}
		row := c.Row(at.y, c.width)
		for x, end := max(at.from, 0), min(at.to, c.width); x < end; x++ {
			var left int
			if c.Depth == 1 {
				left, x = c.likeBytes.TakeRun(row, x, end, mark[0])
			} else {
				left, x = c.likeQuads.TakeRun(row, x, end, mark)
			}
			if left == x {
				break
			}
			found.add(at.y, left, x)
			todo, budget = at.appendNext(todo, left-slack, x+slack), budget-c.prices.ofScanning(1, x-left)
			if noting {
				p.marked = append(p.marked, stretch{y: at.y, from: left, to: x})
			}
		}
	}
	p.todo = todo
	return len(todo) == 0
}

func (p *Painter) finishPacked(found *Result, value [4]byte, opts Options) error {
	c := &p.canvas
	for y := range c.height {
		c.packRow(p.open, y)
	}
	p.starts = p.starts[:0]
	for _, at := range p.todo {
		p.starts = at.appendStarts(p.starts, p.open)
	}
	rest, err := p.filler.Fill(p.open, opts.Connectivity, p.starts...)
	c.paint(rest.Cells, rest.Bounds, value)
	found.Size, found.Bounds = found.Size+rest.Size, found.Bounds.Union(rest.Bounds)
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
