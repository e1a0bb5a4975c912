package stats

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// Geomean returns the geometric mean of some ratios, with its interval. rounds has, for each, its
// paired rounds by some key. The benchmarks of one round share a process and a layout, and so
// their luck. The interval is therefore the wider of two: one takes the benchmarks as independent, and
// the other only the rounds.
func Geomean[Key comparable](changes []*Comparison, rounds []map[Key]Round) Comparison {
	count := float64(len(changes))
	var mean, independent, byRounds float64
	// shares has what each round adds to the error of the mean.
	shares, fewest := map[Key]float64{}, math.MaxInt
	for i, c := range changes {
		mean += math.Log(c.Ratio) / count
		independent += math.Pow(math.Log(c.High/c.Low)/2/count, 2)
		all := slices.Collect(maps.Values(rounds[i]))
		n, own, total := float64(len(all)), stat.Mean(weighed(all)), totalWeight(all)
		for key, r := range rounds[i] {
			shares[key] += (r.logRatio() - own) * r.weight() / total * math.Sqrt(n/(n-1)) / count
		}
		fewest = min(fewest, len(rounds[i]))
	}
	margin := math.Sqrt(independent)
	if fewest >= MinRounds {
		for _, share := range shares {
			byRounds += share * share
		}
		margin = max(margin, student(float64(fewest-1)).Quantile(1-Alpha/2)*math.Sqrt(byRounds))
	}
	return Comparison{Ratio: math.Exp(mean), Low: math.Exp(mean - margin), High: math.Exp(mean + margin), Verdict: WithinNoise, p: 1}
}
