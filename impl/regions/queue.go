package regions

import (
	"image"

	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
)

type cell struct{ x, y int32 }

// eachRegion calls visit with the cells of each region, found by breadth-first search.
func eachRegion(open *grid.Board, c flood.Connectivity, visit func(cells []cell)) {
	pitch := open.Width() + 2
	unseen := make([]bool, pitch*(open.Height()+2))
	for run := range open.Runs() {
		for x := run.Left; x <= run.Right; x++ {
			unseen[(run.Y+1)*pitch+x+1] = true
		}
	}
	steps := []cell{{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}[:c]
	var queue []cell
	for at := range unseen {
		if !unseen[at] {
			continue
		}
		unseen[at], queue = false, append(queue[:0], cell{int32(at%pitch - 1), int32(at/pitch - 1)})
		for i := 0; i < len(queue); i++ {
			from := queue[i]
			for _, step := range steps {
				next := cell{from.x + step.x, from.y + step.y}
				if place := int(next.y+1)*pitch + int(next.x+1); unseen[place] {
					unseen[place], queue = false, append(queue, next)
				}
			}
		}
		visit(queue)
	}
}

func findByQueue(open *grid.Board, c flood.Connectivity) (all []Region, err error) {
	if err := validate(open, c); err != nil {
		return nil, err
	}
	eachRegion(open, c, func(cells []cell) {
		low, high := cells[0], cells[0]
		for _, p := range cells {
			low.x, high = min(low.x, p.x), cell{max(high.x, p.x), max(high.y, p.y)}
		}
		all = append(all, Region{len(cells), image.Rect(int(low.x), int(low.y), int(high.x)+1, int(high.y)+1)})
	})
	return all, nil
}

func labelByQueue(labels []int32, open *grid.Board, c flood.Connectivity) (count int, err error) {
	if err := validateLabels(labels, open, c); err != nil {
		return 0, err
	}
	clear(labels)
	width := open.Width()
	eachRegion(open, c, func(cells []cell) {
		count++
		for _, p := range cells {
			labels[int(p.y)*width+int(p.x)] = int32(count)
		}
	})
	return count, nil
}
