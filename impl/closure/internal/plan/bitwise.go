package plan

import (
	"math"

	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/internal/tile"
)

const (
	// patientVisits leaves time for a few octagons to be tried.
	patientVisits = 512
	// boxCellsPerCell keeps the memory of an Array in proportion to the closure so far.
	boxCellsPerCell = 128
	// A box of up to maxSweptCells is swept in milliseconds, so no checkpoint is needed.
	maxSweptCells = 1 << 25
	// A band is at least minBandRatio times as long as it is thick.
	minBandRatio = 6
)

// appendBitwise is for the knight rule and the classic one, which have kernels of their own.
func appendBitwise(steps []Step, j *job.Job) []Step {
	bounds := j.Outline.Bounds()
	long, thick := max(bounds.Width, bounds.Height), min(bounds.Width, bounds.Height)
	// The box takes a pass over the seeds, so their bounds are asked first.
	if long <= tile.Side {
		if b := j.Box(); max(b.Width, b.Height) <= tile.Side {
			return append(steps, Step{Method: Window})
		}
	}
	first := Step{Method: Tiles, Patience: patientVisits}
	// A band needs more than a seed for each step along it to grow far.
	isBand := j.Rule.IsKnight() && long >= minBandRatio*thick && 5*long <= 4*int64(len(j.Seeds))
	if isBand && j.Box().Fits(min(maxSweptCells, j.MaxAllocation()/8)) {
		first.Method = Band
	}
	return append(steps, first, Step{Method: Array, Most: math.MaxInt64})
}

// TilesGiveUp reports whether tiles that have filled so many cells should make way for an Array,
// which would have filled cost cells in their time.
func TilesGiveUp(j *job.Job, cells, cost int64) bool {
	// A closure that has hardly grown will soon be finished.
	const leastGrowth = 4
	return cells < cost && cells >= leastGrowth*int64(len(j.Seeds)) && j.Box().Fits(min(boxCellsPerCell*cells, j.MaxAllocation()))
}
