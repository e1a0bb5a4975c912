package picture

import "example.com/gridlab/impl/closure"

// colourByDistance stands in for a replay, at the cost of the picture's size. A square is
// born in as many steps as it lies from the nearest seed's square.
func (g *Growth) colourByDistance(set *closure.Set) {
	c := g.canvas
	steps, queue := make([]int32, len(g.born)), append([]int(nil), g.seedSquares...)
	for _, square := range queue {
		steps[square] = 1
	}
	for i := 0; i < len(queue); i++ {
		column, row := queue[i]%c.columns, queue[i]/c.columns
		for y := max(row-1, 0); y <= min(row+1, c.rows-1); y++ {
			for x := max(column-1, 0); x <= min(column+1, c.columns-1); x++ {
				if next := y*c.columns + x; steps[next] == 0 {
					steps[next], queue = steps[queue[i]]+1, append(queue, next)
				}
			}
		}
	}
	for run := range set.Runs() {
		first, last := c.square(run.Left, run.Y), c.square(run.Right, run.Y)
		copy(g.born[first:last+1], steps[first:])
	}
	for _, born := range g.born {
		g.last = max(g.last, born-1)
	}
}
