// Package agreement says whether samples that were taken by a shortcut agree with a
// witness: one round of the same benchmarks that was taken without it.
//
// Two things must agree, in every unit. The ratios between the benchmarks decide verdicts,
// and are held as tightly as noise allows. Each benchmark's own level only has to be of
// the right size, since the machine's speed drifts between the samples and the witness.
package agreement

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
)

// Shortcut is the samples of benchmarks that are compared with each other.
type Shortcut struct {
	// Samples has a series for each benchmark, with one sample from each round.
	Samples [][]records.Sample
	// Turns is how many runs each sample is the mean of.
	Turns int
	// CPUTime is as for a [Witness].
	CPUTime bool
}

// Witness is one round of those benchmarks.
type Witness struct {
	Samples []records.Sample
	// Paired is true if they ran at the same time, so that the machine's drift cancels out.
	Paired bool
	// CPUTime is true if it was timed by that, and not by the clock, which other programs stretch.
	CPUTime bool
	// Short is true if it is no longer than one of the runs of which a sample is the mean.
	Short bool
}

// All gaps are differences of natural logarithms, so 0.02 is about 2%.
const (
	// deviations is how many standard deviations noise is taken to explain.
	deviations = 3
	// A ratio is close within closeGap beyond its noise, but never beyond mostClose. Past
	// that, a noisy benchmark needs more evidence.
	closeGap, mostClose = 0.02, 0.15
	plausibleGap        = 0.05
	levelGap            = 0.25
	// A time by the clock may be this much longer than one by the CPU.
	stretchGap = 1
	// unknownNoise stands in where there are too few samples to tell.
	unknownNoise = 0.1
)

// Gap is how far a witness lies from the samples, in the unit where that is furthest.
type Gap struct {
	// Close and Plausible are the gap as a multiple of what is allowed. Up to 1, the witness
	// confirms the samples, and noise could explain the gap.
	Close, Plausible float64
	Unit             string
}

// Gap measures a witness against the shortcut's samples.
func (s Shortcut) Gap(w Witness) (gap Gap) {
	for _, unit := range s.units(w) {
		observe := func(difference, closeLimit, plausibleLimit float64) {
			if size := math.Abs(difference) / closeLimit; size > gap.Close {
				gap.Close, gap.Unit = size, unit
			}
			gap.Plausible = max(gap.Plausible, math.Abs(difference)/plausibleLimit)
		}
		in := s.scaleOf(unit)
		first, firstSeen := in.logs(s.Samples[0]), in.log(w.Samples[0])
		for i, samples := range s.Samples {
			levels, seen := in.logs(samples), in.log(w.Samples[i])
			limit, drift := levelGap, deviations*noise(levels)
			longer := seen > median(levels) == (unit == times.unit)
			if w.CPUTime != s.CPUTime && longer == s.CPUTime && !isCount(unit) {
				limit += stretchGap
			}
			observe(seen-median(levels), limit+min(drift, levelGap), limit+levelGap+drift)

			ratios := differences(levels, first)
			observe(seen-firstSeen-median(ratios), min(closeGap+deviations*noise(ratios), mostClose), plausibleGap+deviations*s.oneRun()*w.noise(levels, first))
		}
	}
	return gap
}

// oneRun returns how many times as noisy one run is as a sample.
func (s Shortcut) oneRun() float64 { return math.Sqrt(float64(max(s.Turns, 1))) }

// noise returns how far the witness's ratio is expected to lie from that of two series.
func (w Witness) noise(levels, first []float64) float64 {
	paired := noise(differences(levels, first))
	if w.Paired {
		return paired
	}
	return max(paired, math.Hypot(noise(levels), noise(first)))
}

// Noise returns how much the ratio of times varies between rounds, at most. It is 0 if
// there are too few to tell.
func (s Shortcut) Noise() (most float64) {
	for _, samples := range s.Samples {
		if ratios := differences(times.logs(samples), times.logs(s.Samples[0])); len(ratios) >= stats.MinSamples {
			most = max(most, stat.StdDev(ratios, nil))
		}
	}
	return most
}

func differences(a, b []float64) (each []float64) {
	for round := range min(len(a), len(b)) {
		each = append(each, a[round]-b[round])
	}
	return each
}

// units lists those of the witness and of the first round.
func (s Shortcut) units(w Witness) (units []string) {
	for i, samples := range s.Samples {
		for _, v := range slices.Concat(samples[0].Values, w.Samples[i].Values) {
			if !slices.Contains(units, v.Unit) {
				units = append(units, v.Unit)
			}
		}
	}
	return units
}

func isCount(unit string) bool { return unit == records.UnitBytes || unit == records.UnitAllocs }

// scale takes the logarithms of one unit's values, after adding an offset to them.
type scale struct {
	unit   string
	offset float64
}

const tiny = 1e-12

var times = scale{"ns/op", tiny}

// scaleOf gives 0 a logarithm too. Counts are rounded, so for small ones a step of one is made
// to lie between close and plausible. The bytes of a timer or a thread count for little,
// even if a sample has few iterations to spread them over.
func (s Shortcut) scaleOf(unit string) scale {
	const step, strayBytes = 25, 8 << 10
	switch unit {
	case records.UnitAllocs:
		return scale{unit, step}
	case records.UnitBytes:
		return scale{unit, step + strayBytes/float64(s.Samples[0][0].Iterations)}
	}
	return scale{unit, tiny}
}

func (c scale) log(s records.Sample) float64 { return math.Log(math.Abs(s.Value(c.unit)) + c.offset) }

func (c scale) logs(samples []records.Sample) (values []float64) {
	for _, s := range samples {
		values = append(values, c.log(s))
	}
	return values
}

func median(values []float64) float64 { return stats.Summarise(values).Center }

// noise returns how far one further value is expected to lie from the median of these.
func noise(values []float64) float64 {
	if len(values) < stats.MinSamples {
		return unknownNoise
	}
	return stat.StdDev(values, nil) * math.Sqrt(1+2/float64(len(values)))
}
