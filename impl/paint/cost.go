package paint

import (
	"math"
	"math/bits"

	"example.com/gridlab/impl/grid"
)

// cost is work, in about hundredths of a nanosecond.
type cost int64

// prices say what each way of painting costs. They come from the maps of results/boards.md, and lean to scanning:
// that is never much slower than plain code, and packing can be.
type prices struct {
	// A scanline fill pays for each run of the region, and for each of its pixels. A run of bytes costs
	// five times its price if the CPU cannot predict its ends.
	run, pixel cost
	// packed is for each pixel of the image, to pack it, fill the board and paint the result. Without
	// vectors it is the price of a maze, which a few rows cannot tell from rooms.
	packed cost
	// start is what packing must save at least. Below it, narrow rows and winding paths use up the gain.
	start cost
}

var (
	vectorBytePrices   = prices{run: 800, pixel: 14, packed: 13, start: 1_600_000}
	portableBytePrices = prices{run: 800, pixel: 14, packed: 52, start: 1_600_000}
	vectorQuadPrices   = prices{run: 2800, pixel: 100, packed: 40, start: 400_000}
	portableQuadPrices = prices{run: 2800, pixel: 100, packed: 150, start: 400_000}
)

func pricesOf(depth int, hasVectors bool) *prices {
	switch {
	case depth == 1 && hasVectors:
		return &vectorBytePrices
	case depth == 1:
		return &portableBytePrices
	case hasVectors:
		return &vectorQuadPrices
	}
	return &portableQuadPrices
}

func (p *prices) ofScanning(runs, pixels int) cost { return cost(runs)*p.run + cost(pixels)*p.pixel }

func (c *canvas) costOfPacking() cost {
	return c.prices.start + cost(c.width)*cost(c.height)*c.prices.packed
}

// firstBudget is what a scanline fill may spend before anything is known of the image. On noise, where it
// is all wasted, it adds about a twentieth to the time. Its least runs make the look at a few rows cheap beside it.
func (c *canvas) firstBudget() cost {
	const share, leastRuns = 128, 80
	area, packing := c.width*c.height, c.costOfPacking()
	// A maze has a run for every four pixels, and few images have more.
	if c.prices.ofScanning(area/4, area) < packing {
		return packing
	}
	return packing/share + leastRuns*c.prices.run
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
