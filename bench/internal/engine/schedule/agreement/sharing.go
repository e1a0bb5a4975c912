package agreement

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"example.com/gridlab/bench/internal/engine/records"
)

// Harm is what is known of the effect that sharing a CPU has on benchmarks.
type Harm int

// The findings.
const (
	Harmless Harm = iota
	// Unclear means that more rounds could tell.
	Unclear
	Harmful
)

// Sharing sets rounds on a shared CPU against rounds in turns that were taken between them.
// Each has a series for each benchmark. Rivals on one CPU evict each other's data from its
// caches, which can make one several times as slow and leave the other as it was.
func Sharing(shared, alone [][]records.Sample) (harm Harm) {
	const (
		// Sharing may slow all the benchmarks alike by mostSlowdown, and their ratios by mostBias.
		mostSlowdown, mostBias = 0.1, 0.025
		confidence             = 0.99
	)
	judge := func(values []float64, sign, most float64) {
		if len(values) < 2 {
			harm = max(harm, Unclear)
			return
		}
		count := float64(len(values))
		mean, deviation := stat.MeanStdDev(values, nil)
		margin := distuv.StudentsT{Sigma: deviation / math.Sqrt(count), Nu: count - 1}
		switch excess := sign*mean - most; {
		case excess <= 0:
		case deviation == 0 || excess > margin.Quantile(confidence):
			harm = Harmful
		default:
			harm = max(harm, Unclear)
		}
	}
	slowdown := func(i int) []float64 { return differences(times.logs(shared[i]), times.logs(alone[i])) }
	for i := range shared {
		// Only a time that is taken alone is stretched by other programs, so less is no harm.
		judge(slowdown(i), 1, mostSlowdown)
		for _, sign := range []float64{1, -1} {
			judge(differences(slowdown(i), slowdown(0)), sign, mostBias)
		}
	}
	return harm
}
