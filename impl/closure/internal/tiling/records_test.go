package tiling_test

import (
	"testing"

	"example.com/gridlab/impl/closure/internal/hull"
	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/closure/internal/tiling"
	"example.com/gridlab/impl/internal/tile"
	"example.com/gridlab/impl/seed"
)

// A droplet that stalls leaves the tiles to chase each line, which takes thousands of visits.
func TestDropletsFinishTheRecords(t *testing.T) {
	for _, kernel := range []*tile.Kernel{tile.Portable, tile.Fastest()} {
		config := tiling.Config{Kernel: kernel, Octagons: true, Patience: 300, GiveUp: func(_, _ int64) bool { return true }}
		// The kernels leave different cells for a droplet to start among.
		for n := 300; n <= 1000; n++ {
			seeds, _ := seed.Best(n)
			j := &job.Job{Rule: job.Rule{P: 1, Q: 2, Threshold: 4}, MemoryLimit: 1 << 30, Context: t.Context(), Seeds: seeds, Outline: hull.Survey(seeds)}
			if cells, err := config.Grow(j); err != nil || cells.Count() < int64(n*n/6) {
				t.Errorf("n=%d: %v", n, err)
			}
		}
	}
}
