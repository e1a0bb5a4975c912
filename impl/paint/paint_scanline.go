package paint

import (
	"image"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/buffer"
)

// scanline paints a horizontal run at a time, and searches the rows beside it for more runs.
type scanline struct {
	todo []stretch
	// seen marks the painted cells if their new value cannot tell them.
	seen []bool
}

func (s *scanline) paint(cells grid.Bytes, start image.Point, value byte, opts Options) (found Result, err error) {
	opts, err = checkedBytes(cells, start, opts)
	if err != nil {
		return found, err
	}
	low, high := opts.around(cells.Pix[start.Y*cells.Stride+start.X])
	s.seen = s.seen[:0]
	if low <= value && value <= high {
		s.seen = buffer.Zeroed(s.seen, cells.Width*cells.Height)
	}
	todo, span, slack := firstStretches(s.todo, start), high-low, opts.slack()
	for len(todo) > 0 {
		at := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if at.y < 0 || at.y >= cells.Height {
			continue
		}
		row := cells.Pix[at.y*cells.Stride:][:cells.Width]
		for x := max(at.from, 0); x < min(at.to, len(row)); x++ {
			if row[x]-low > span || len(s.seen) > 0 && s.seen[at.y*len(row)+x] {
				continue
			}
			left := x
			for ; left > 0 && row[left-1]-low <= span; left-- {
				row[left-1] = value
			}
			for ; x < len(row) && row[x]-low <= span; x++ {
				row[x] = value
			}
			for i := left; i < x && len(s.seen) > 0; i++ {
				s.seen[at.y*len(row)+i] = true
			}
			found.add(at.y, left, x)
			todo = at.appendNext(todo, left-slack, x+slack)
		}
	}
	s.todo = todo
	return found, nil
}
