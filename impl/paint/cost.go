package paint

import (
	"math"
	"math/bits"

	"example.com/gridlab/impl/grid"
)

// cost is work, in about tenths of a nanosecond.
type cost int64

// prices say what each way of painting costs.
type prices struct {
	// A scanline fill pays for each run of the region, and for each of its pixels.
	run, pixel cost
	// packed is for each pixel of the image, to pack it, fill the board and paint the result.
	packed cost
}

func pricesOf(depth int, hasVectors bool) prices {
	switch {
	case depth == 1 && hasVectors:
		return prices{280, 3, 2}
	case depth == 1:
		return prices{280, 3, 5}
	case hasVectors:
		return prices{280, 10, 4}
	}
	return prices{280, 10, 15}
}

func (p prices) ofScanning(runs, pixels int) cost { return cost(runs)*p.run + cost(pixels)*p.pixel }

func (c *canvas) costOfPacking() cost { return cost(c.width) * cost(c.height) * c.prices.packed }

// firstBudget is what a scanline fill may spend before anything is known of the image.
func (c *canvas) firstBudget() cost {
	const share, least = 24, 25_000
	return c.costOfPacking()/share + least
}

// isQuickerToScan estimates whether a scanline fill of all the like pixels would cost less than
// packing. It packs a few rows into a board of the canvas's size.
func (c *canvas) isQuickerToScan(board *grid.Board) bool {
	const mostRows, rowsPerSample = 12, 32
	samples, runs, count := min(c.height/rowsPerSample+1, mostRows), 0, 0
	for i := range samples {
		// Steps of the golden ratio keep in step with no pattern.
		_, place := math.Modf(float64(i+1) * math.Phi)
		var before uint64
		for _, cells := range c.packRow(board, int(place*float64(c.height))) {
			runs, count = runs+bits.OnesCount64(cells&^(cells<<1|before)), count+bits.OnesCount64(cells)
			before = cells >> 63
		}
	}
	return c.prices.ofScanning(runs, count)*cost(c.height) < c.costOfPacking()*cost(samples)
}
