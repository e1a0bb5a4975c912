package agreement

import (
	"math"
	"math/rand/v2"
	"testing"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/records"
)

func pairIn(unit string, before, after float64) (samples []records.Sample) {
	for _, value := range []float64{before, after} {
		samples = append(samples, records.Sample{Iterations: 1000, Values: []benchfmt.Value{{Value: value, Unit: unit}}})
	}
	return samples
}

func shortcutOf(rounds int, take func() []records.Sample) Shortcut {
	s := Shortcut{Samples: make([][]records.Sample, 2)}
	for range rounds {
		for i, sample := range take() {
			s.Samples[i] = append(s.Samples[i], sample)
		}
	}
	return s
}

func TestWhatAWitnessSaysOfSteadySamples(t *testing.T) {
	for name, c := range map[string]struct {
		unit             string
		level            float64
		witness          [2]float64
		cpuTime          bool
		close, plausible bool
	}{
		"the same":                      {"ns/op", 100, [2]float64{100, 101}, false, true, true},
		"a slower machine":              {"ns/op", 100, [2]float64{120, 120}, false, true, true},
		"a ratio that is a little off":  {"ns/op", 100, [2]float64{100, 104}, false, false, true},
		"another ratio":                 {"ns/op", 100, [2]float64{100, 108}, false, false, false},
		"other work on both sides":      {"ns/op", 100, [2]float64{250, 250}, false, false, false},
		"a busy machine, by the wall":   {"ns/op", 100, [2]float64{250, 250}, true, true, true},
		"a CPU time above the wall's":   {"ns/op", 100, [2]float64{40, 40}, true, false, false},
		"a rate on a busy machine":      {"MB/s", 100, [2]float64{40, 40}, true, true, true},
		"bytes, by whichever clock":     {"B/op", 1000, [2]float64{2500, 2500}, true, false, false},
		"a count that is rounded":       {"allocs/op", 0, [2]float64{0, 1}, false, false, true},
		"a metric that appears at last": {"misses/op", 0, [2]float64{0, 1}, false, false, false},
	} {
		s := shortcutOf(6, func() []records.Sample { return pairIn(c.unit, c.level, c.level) })
		s.CPUTime = c.cpuTime
		gap := s.Gap(Witness{Samples: pairIn(c.unit, c.witness[0], c.witness[1]), Paired: true})
		if gap.Close <= 1 != c.close || gap.Plausible <= 1 != c.plausible || gap.Unit != c.unit {
			t.Errorf("%s: %+v", name, gap)
		}
	}
}

func TestNoiseIsSeldomTakenForADisagreementAndSeldomHidesOne(t *testing.T) {
	const runs = 500
	random := rand.New(rand.NewPCG(1, 2))
	for noise, hidden := range map[float64]float64{0.003: 1.05, 0.02: 1.25, 0.05: 1.4} {
		take := func(ratio float64) []records.Sample {
			speed := 100 * math.Exp(0.1*random.NormFloat64())
			return pairIn("ns/op", speed*math.Exp(noise*random.NormFloat64()), ratio*speed*math.Exp(noise*random.NormFloat64()))
		}
		var doubted, missed int
		for range runs {
			s := shortcutOf(9, func() []records.Sample { return take(1) })
			if s.Gap(Witness{Samples: take(1), Paired: true}).Plausible > 1 {
				doubted++
			}
			if s.Gap(Witness{Samples: take(hidden), Paired: true}).Close <= 1 {
				missed++
			}
		}
		if doubted > runs/100 || missed > runs/20 {
			t.Errorf("at noise %v: %d doubted, and %d missed a ratio of %v", noise, doubted, missed, hidden)
		}
	}
}

func TestSharingIsHarmfulIfItSlowsOneSideOrBothALot(t *testing.T) {
	const runs = 200
	random := rand.New(rand.NewPCG(3, 4))
	take := func(before, after float64) [][]records.Sample {
		return shortcutOf(16, func() []records.Sample {
			return pairIn("ns/op", before*math.Exp(0.04*random.NormFloat64()), after*math.Exp(0.04*random.NormFloat64()))
		}).Samples
	}
	for shared, want := range map[[2]float64]bool{{1, 1}: false, {1.05, 1.05}: false, {0.5, 0.5}: false, {0.95, 1.09}: true, {1.09, 0.95}: true, {1.3, 1.3}: true} {
		wrong := 0
		for range runs {
			if Sharing(take(shared[0], 2*shared[1]), take(1, 2)) == Harmful != want {
				wrong++
			}
		}
		if wrong > runs/50 {
			t.Errorf("%v: wrong %d times", shared, wrong)
		}
	}
}

func TestWitnessesSupportOnlyTheVerdictThatTheyShare(t *testing.T) {
	const runs, noise = 200, 0.04
	random := rand.New(rand.NewPCG(5, 6))
	take := func(ratio float64) []records.Sample {
		return pairIn("ns/op", 100, 100*ratio*math.Exp(noise*random.NormFloat64()))
	}
	for ratios, want := range map[[2]float64]bool{{1, 1}: true, {1.08, 1.08}: true, {1.08, 1.2}: true, {1, 1.1}: false, {1, 0.9}: false, {1.08, 1}: false} {
		wrong := 0
		for range runs {
			claim := Claims([]Shortcut{shortcutOf(30, func() []records.Sample { return take(ratios[0]) })})[0]
			var witnesses []Witness
			for len(witnesses) < 7 && claim.Support(witnesses...) < Enough {
				witnesses = append(witnesses, Witness{Samples: take(ratios[1]), Paired: true})
			}
			if claim.Support(witnesses...) > 0 != want {
				wrong++
			}
		}
		if wrong > runs/8 {
			t.Errorf("%v: wrong %d times in %d", ratios, wrong, runs)
		}
	}
	if undecided := Claims([]Shortcut{shortcutOf(3, func() []records.Sample { return take(1) })})[0]; undecided.Support() < Enough {
		t.Error("without a verdict there is nothing to confirm")
	}
}

func TestASmallChangeInNoiseTakesMoreWitnesses(t *testing.T) {
	for _, c := range []struct {
		ratio, noise float64
		want         int
	}{{1, 0.1, 0}, {1.1, 0.01, 1}, {1.1, 0.1, 11}, {2, 0.1, 1}} {
		sign := 1.0
		claim := Claims([]Shortcut{shortcutOf(100, func() []records.Sample {
			sign = -sign
			return pairIn("ns/op", 100, 100*c.ratio*math.Exp(sign*c.noise))
		})})[0]
		if got := claim.Witnesses(); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
