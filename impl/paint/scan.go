package paint

import "image"

// scan is a scanline fill that can pause. It knows the pixels that it has visited by their colour, mark.
type scan struct {
	mark  [4]byte
	slack int
	todo  []stretch
	found Result
	runs  int
	// If mark only stands in for the new colour, marked lists the runs to repaint.
	isStandIn bool
	marked    []stretch
}

func (s *scan) reset(start image.Point, mark [4]byte, isStandIn bool, slack int) {
	s.mark, s.isStandIn, s.slack = mark, isStandIn, slack
	s.todo, s.marked = firstStretches(s.todo, start), s.marked[:0]
	s.found.Size, s.runs = 0, 0
	s.found.Bounds.Min, s.found.Bounds.Max = start, start
}

// runUntil goes on until the fill has cost about so much in all. It leaves in todo what it has not searched.
func (s *scan) runUntil(c *canvas, budget cost) (isDone bool) {
	if c.Depth == 1 && c.likeBytes.IsRange() {
		s.takeRange(c, budget)
	} else {
		s.takeAny(c, budget)
	}
	return len(s.todo) == 0
}

func (s *scan) goesOn(c *canvas, budget cost) bool {
	return len(s.todo) > 0 && c.prices.ofScanning(s.runs, s.found.Size) < budget
}

// include adds the run [left,right) of row y to what was found. Its branches are seldom taken, and so are quicker
// than the min and max of [Result.add].
func (s *scan) include(y, left, right int) {
	b := &s.found.Bounds
	s.found.Size += right - left
	if left < b.Min.X {
		b.Min.X = left
	}
	if right > b.Max.X {
		b.Max.X = right
	}
	if y < b.Min.Y {
		b.Min.Y = y
	}
	if y >= b.Max.Y {
		b.Max.Y = y + 1
	}
	if s.isStandIn {
		s.marked = append(s.marked, stretch{y: y, from: left, to: right})
	}
}

func (s *scan) takeAny(c *canvas, budget cost) {
	for s.goesOn(c, budget) {
		at := s.todo[len(s.todo)-1]
		s.todo = s.todo[:len(s.todo)-1]
		if uint(at.y) >= uint(c.height) {
			continue
		}
		row := c.Row(at.y, c.width)
		for x, end := max(at.from, 0), min(at.to, c.width); x < end; x++ {
			var left int
			if c.Depth == 1 {
				left, x = c.likeBytes.TakeRun(row, x, end, s.mark[0])
			} else {
				left, x = c.likeQuads.TakeRun(row, x, end, s.mark)
			}
			if left == x {
				break
			}
			s.runs++
			s.include(at.y, left, x)
			s.todo = at.appendNext(s.todo, left-s.slack, x+s.slack)
		}
	}
}
