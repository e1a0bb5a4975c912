package sweep

import "example.com/gridlab/impl/internal/runs"

// walk is [Space.Spread] for a board whose rows are single words. There a turn of the sweeps costs more
// than many rows do, so it turns back at once when the row above can gain. All rows above the current one
// are complete, and each step back follows a gain, so the time is linear.
func walk(open, region []uint64, first, last int, diagonal uint64) {
	region = region[:len(open)]
	touched := func(cells uint64) uint64 { return cells | (cells<<1|cells>>1)&diagonal }
	for y := max(first-1, 0); y <= last+1 && y < len(open); y++ {
		var near, freeAbove uint64
		if y > 0 {
			near, freeAbove = region[y-1], open[y-1]&^region[y-1]
		}
		if y+1 < len(open) {
			near |= region[y+1]
		}
		free := open[y] &^ region[y]
		gain := touched(near) & free
		if gain == 0 {
			continue
		}
		if (gain<<1|gain>>1)&free&^gain != 0 {
			gain = runs.Whole(gain, free)
		}
		region[y] |= gain
		last = max(last, y)
		if touched(gain)&freeAbove != 0 {
			y -= 2
		}
	}
}
