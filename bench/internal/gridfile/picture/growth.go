package picture

import (
	"cmp"
	"context"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"

	"example.com/gridlab/bench/internal/gridfile"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
)

// The colours of a growth picture, by index.
const (
	background = iota
	seedColour
	transparent
	firstShade
	shades = 256 - firstShade
)

// Growth is a closure with the generation in which each square was first reached.
type Growth struct {
	// ByDistance is true if the closure was too large to replay. The distance from the
	// nearest seed then stands in for the generation.
	ByDistance  bool
	canvas      canvas
	seedSquares []int
	born        []int32 // the generation plus one, or 0
	last        int32
}

// NewGrowth replays set, the closure of distinct seeds under opts.
func NewGrowth(ctx context.Context, seeds []grid.Point, set *closure.Set, opts closure.Options) (*Growth, error) {
	// A finite board is drawn whole.
	g := &Growth{canvas: newCanvas(gridfile.Bounds(set).Union(image.Rect(0, 0, opts.Board.Width, opts.Board.Height)))}
	g.born = make([]int32, g.canvas.columns*g.canvas.rows)
	for _, p := range seeds {
		if square := g.canvas.square(p.X, p.Y); g.born[square] == 0 {
			g.born[square], g.seedSquares = 1, append(g.seedSquares, square)
		}
	}
	opts.MemoryLimit = min(cmp.Or(opts.MemoryLimit, replayBytes), replayBytes+bytesPerSeed*int64(len(seeds)))
	err := closure.ErrMemoryLimit
	if set.Count()-int64(len(seeds)) <= maxReplayed {
		err = closure.Generations(ctx, seeds, opts, func(generation int, cells []grid.Point) {
			for _, p := range cells {
				if born := &g.born[g.canvas.square(p.X, p.Y)]; *born == 0 {
					*born, g.last = int32(generation+1), int32(generation)
				}
			}
		})
	}
	if errors.Is(err, closure.ErrMemoryLimit) {
		g.ByDistance = true
		g.colourByDistance(set)
		return g, ctx.Err()
	}
	return g, err
}

// These keep a replay to a few seconds, and its memory near that of the closure itself.
const maxReplayed, replayBytes, bytesPerSeed = 20_000_000, 64 << 20, 256

// ramp runs from dark blue for the first generation, through green, to yellow.
func ramp() color.Palette {
	stops := []color.RGBA{{0x24, 0x1a, 0x66, 0xff}, {0x27, 0x64, 0xa5, 0xff}, {0x1f, 0xa1, 0x92, 0xff}, {0x7f, 0xcb, 0x55, 0xff}, {0xf7, 0xd8, 0x2f, 0xff}}
	colours := color.Palette{background: color.White, seedColour: markColour, transparent: color.Transparent}
	for i := range shades {
		along := float64(i) * float64(len(stops)-1) / shades
		colours = append(colours, blend(stops[int(along)], stops[int(along)+1], along-float64(int(along))))
	}
	return colours
}

// frame draws the generations after from, up to to, and the rest in a given colour.
func (g *Growth) frame(from, to int32, rest uint8) *image.Paletted {
	picture := g.canvas.paint(ramp(), func(square int) uint8 {
		generation := g.born[square] - 1
		if generation <= from || generation > to {
			return rest
		}
		return uint8(firstShade + int64(max(generation-1, 0))*(shades-1)/int64(max(g.last-1, 1)))
	})
	for _, square := range g.seedSquares {
		g.canvas.mark(picture, square, seedColour)
	}
	return picture
}

// WritePNG draws the closure coloured by generation, with the seeds in red.
func (g *Growth) WritePNG(w io.Writer) error { return png.Encode(w, g.frame(-1, g.last, background)) }

// WriteGIF draws the closure as it grows, starting from the seeds.
func (g *Growth) WriteGIF(w io.Writer) error {
	// Delays are in hundredths of a second.
	const maxFrames, wholeGrowth, slowestStep, pause = 60, 400, 50, 150
	steps := min(int64(g.last), maxFrames)
	animation := gif.GIF{Image: []*image.Paletted{g.frame(-1, 0, background)}, Delay: []int{pause / 2}}
	for step := range steps {
		// A frame holds only what is new, which keeps the file small.
		from, to := int64(g.last)*step/steps, int64(g.last)*(step+1)/steps
		animation.Image = append(animation.Image, g.frame(int32(from), int32(to), transparent))
		animation.Delay = append(animation.Delay, int(min(wholeGrowth/steps, slowestStep)))
	}
	animation.Delay[steps] = pause
	return gif.EncodeAll(w, &animation)
}
