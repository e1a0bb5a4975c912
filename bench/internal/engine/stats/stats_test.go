package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func decided(first, second []float64, paired bool) Comparison {
	c := Compare(first, second, paired)
	Decide([]*Comparison{&c})
	return c
}

func TestPairingSurvivesADriftingClock(t *testing.T) {
	const runs = 400
	random := rand.New(rand.NewPCG(1, 2))
	var found, foundUnpaired, falseAlarms, covered int
	for range runs {
		var base, equal, slower []float64
		clock := 1.0
		for range 10 {
			clock *= math.Exp(0.2 * random.NormFloat64())
			take := func(cost float64) float64 { return cost * clock * math.Exp(0.02*random.NormFloat64()) }
			base, equal, slower = append(base, take(1)), append(equal, take(1)), append(slower, take(1.1))
		}
		count := func(total *int, happened bool) {
			if happened {
				*total++
			}
		}
		c := decided(base, slower, true)
		count(&found, c.Verdict == Higher)
		count(&covered, c.Low <= 1.1 && 1.1 <= c.High)
		count(&foundUnpaired, decided(base, slower, false).Verdict == Higher)
		count(&falseAlarms, decided(base, equal, true).Verdict != WithinNoise)
	}
	// One comparison alone is wrong one time in twenty, give or take sampling.
	if found < runs-2 || foundUnpaired > runs/5 || falseAlarms > runs*7/100 || covered < runs*92/100 {
		t.Errorf("of %d: found %d paired and %d unpaired; %d false alarms; %d intervals held the truth", runs, found, foundUnpaired, falseAlarms, covered)
	}
}

func TestVerdicts(t *testing.T) {
	steady := []float64{100, 101, 99, 100, 102, 98, 100, 101, 99, 100}
	disturbed := []float64{120, 121, 119, 120, 122, 118, 120, 121, 119, 20}
	constant := func(v float64) []float64 { return slices.Repeat([]float64{v}, 6) }
	for name, c := range map[string]struct {
		first, second []float64
		want          Verdict
	}{
		"one sample":      {steady[:1], disturbed[:1], TooFew},
		"one outlier":     {steady, disturbed, Higher},
		"reversed":        {disturbed, steady, Lower},
		"the same":        {steady, steady, WithinNoise},
		"equal constants": {constant(0), constant(0), WithinNoise},
		"from zero":       {constant(0), constant(1), Higher},
		"to zero":         {constant(3), constant(0), Lower},
		"constants":       {constant(3), constant(4), Higher},
	} {
		for _, paired := range []bool{false, true} {
			before := slices.Clone(c.first)
			if got := decided(c.first, c.second, paired); got.Verdict != c.want || math.IsNaN(got.Ratio+got.Low) || !slices.Equal(before, c.first) {
				t.Errorf("%s, paired %v: %+v", name, paired, got)
			}
		}
	}
}

func TestPairedIntervalByHand(t *testing.T) {
	// The log ratios are 0.1 to 0.5: mean 0.3, standard error 0.0707, and t(4) is 2.776.
	var first, second []float64
	for i := range 5 {
		first, second = append(first, 1), append(second, math.Exp(float64(i+1)/10))
	}
	if c := Compare(first, second, true); math.Abs(math.Log(c.Ratio)-0.3) > 1e-9 || math.Abs(math.Log(c.High)-0.4963) > 1e-4 {
		t.Errorf("%+v", c)
	}
}

func TestExponent(t *testing.T) {
	if k := Exponent([]float64{10, 100, 1000}, []float64{3, 300, 30_000}); math.Abs(k-2) > 1e-9 {
		t.Errorf("got %v", k)
	}
}

// Holm's method holds the least p against α/3, the next against α/2, and stops at a miss.
func TestVerdictsAreCorrectedForTheirNumber(t *testing.T) {
	for ps, want := range map[[3]float64]int{{0.016, 0.024, 0.049}: 3, {0.017, 0.018, 0.019}: 0, {0.04, 0.001, 0.03}: 1} {
		family := []*Comparison{{Verdict: TooFew}, {Verdict: WithinNoise, p: 1, identical: true}}
		for _, p := range ps {
			family = append(family, &Comparison{Verdict: WithinNoise, p: p, rising: true, Low: 1.1, High: 1.2})
		}
		Decide(family)
		if got := len(slices.DeleteFunc(family, func(c *Comparison) bool { return c.Verdict != Higher })); got != want {
			t.Errorf("%v: %d verdicts, want %d", ps, got, want)
		}
	}
}

// Five samples a side can never give a rank test a p below 0.008.
func TestFewUnpairedSamplesCanStillDecideAmongMany(t *testing.T) {
	for _, second := range [][]float64{{200, 202, 198, 201, 199}, {200, 200, 200, 200, 200}} {
		for _, first := range [][]float64{{100, 101, 99, 102, 98}, {100, 100, 100, 100, 100}} {
			if c := Compare(first, second, false); c.p > 1e-6 || c.Ratio != 2 {
				t.Errorf("%v against %v: %+v", first, second, c)
			}
		}
	}
}

// sequential samples a true ratio until it is settled, for at most 33 rounds.
func sequential(random *rand.Rand, ratio, noise float64) Comparison {
	var first, second []float64
	for {
		first, second = append(first, 1), append(second, ratio*math.Exp(noise*random.NormFloat64()))
		if len(first) == 33 || Compare(first, second, true).Settled(0.05, 1) {
			return decided(first, second, true)
		}
	}
}

func TestStoppingEarlyRaisesNoFalseAlarmsAndSavesRounds(t *testing.T) {
	const runs = 1000
	for noise, mostRounds := range map[float64]int{0.005: 7, 0.02: 14, 0.05: 33} {
		random := rand.New(rand.NewPCG(1, 2))
		var alarms, caught, covered, rounds int
		for range runs {
			same, slower := sequential(random, 1, noise), sequential(random, 1.1, noise)
			rounds += slower.Samples
			for total, happened := range map[*int]bool{
				&alarms: same.Verdict != WithinNoise, &caught: slower.Verdict == Higher && slower.Ratio > 1.05, &covered: slower.Low <= 1.1 && 1.1 <= slower.High,
			} {
				if happened {
					*total++
				}
			}
		}
		// Without stopping there would be 50 alarms, give or take 7.
		if alarms > 64 || caught < 990 || covered < 900 || rounds > runs*mostRounds {
			t.Errorf("noise %v: %d alarms, %d caught, %d covered, %d rounds", noise, alarms, caught, covered, rounds)
		}
	}
}

func TestAnUnpairedVerdictAgreesWithItsInterval(t *testing.T) {
	const runs = 2000
	random := rand.New(rand.NewPCG(1, 2))
	covered, found := 0, 0
	for run := range runs {
		draw := func(cost float64) (times []float64) {
			for range 4 + run%9 {
				times = append(times, cost*math.Exp(0.04*random.NormFloat64())*float64(1+random.IntN(21)/20))
			}
			return times
		}
		c := decided(draw(1), draw(1.1), false)
		if c.Verdict == Higher && c.Low <= 1 || c.Verdict == Lower && c.High >= 1 || c.Ratio < c.Low || c.Ratio > c.High {
			t.Fatalf("%+v", c)
		}
		if c.Low <= 1.1 && 1.1 <= c.High {
			covered++
		}
		if c.Verdict == Higher {
			found++
		}
	}
	if covered < runs*95/100 || found < runs*6/10 {
		t.Errorf("of %d, %d intervals held the truth and %d found the difference", runs, covered, found)
	}
}

func TestPairedSamplesNeedFewerForAVerdict(t *testing.T) {
	first, second := []float64{100, 110, 90}, []float64{150, 166, 134}
	if paired, unpaired := decided(first, second, true), decided(first, second, false); paired.Verdict != Higher || unpaired.Verdict != TooFew {
		t.Errorf("paired %+v, unpaired %+v", paired, unpaired)
	}
}

// rounds compares so many with a true ratio of 1.
func rounds(random *rand.Rand, count int, noise float64) *Comparison {
	var first, second []float64
	for range count {
		first, second = append(first, 1), append(second, math.Exp(noise*random.NormFloat64()))
	}
	return new(Compare(first, second, true))
}

func TestPoolingNarrowsTheIntervalsOfTwoRoundsAndKeepsThemHonest(t *testing.T) {
	const families, size = 200, 20
	for name, c := range map[string]struct {
		noise     func(i int) float64
		narrowing float64
	}{
		"alike":   {func(int) float64 { return 0.03 }, 0.35},
		"unequal": {func(i int) float64 { return 0.002 * math.Pow(1.2, float64(i)) }, 0.6},
	} {
		random := rand.New(rand.NewPCG(1, 2))
		var covered int
		var alone, pooled float64
		for range families {
			var family []*Comparison
			for i := range size {
				family = append(family, rounds(random, 2, c.noise(i)))
				alone += math.Log(family[i].High / family[i].Low)
			}
			Moderate(family)
			for _, c := range family {
				pooled += math.Log(c.High / c.Low)
				if c.IncludesOne() {
					covered++
				}
			}
		}
		if covered < families*size*92/100 || pooled > c.narrowing*alone {
			t.Errorf("%s: %d of %d intervals held the truth, and they are %.2f times as wide", name, covered, families*size, pooled/alone)
		}
	}
}

func TestTheGeomeanAllowsForLuckThatARoundShares(t *testing.T) {
	const runs, benchmarks, count = 400, 20, 5
	for shared, widest := range map[float64]float64{0: 0.015, 0.04: 0.06} {
		random := rand.New(rand.NewPCG(1, 2))
		covered, width := 0, 0.0
		for range runs {
			luck := make([]float64, count)
			for i := range luck {
				luck[i] = shared * random.NormFloat64()
			}
			var changes []*Comparison
			var byRound []map[int]Round
			for range benchmarks {
				own, second := map[int]Round{}, make([]float64, count)
				for i := range second {
					second[i] = 1.02 * math.Exp(luck[i]+0.03*random.NormFloat64())
					own[i] = Round{First: 1, Second: second[i]}
				}
				changes, byRound = append(changes, new(Compare(slices.Repeat([]float64{1}, count), second, true))), append(byRound, own)
			}
			mean := Geomean(changes, byRound)
			width += math.Log(mean.High/mean.Low) / 2 / runs
			if mean.Low <= 1.02 && 1.02 <= mean.High {
				covered++
			}
		}
		if covered < runs*93/100 || width > widest {
			t.Errorf("with %v shared: %d of %d intervals held the truth, at ±%.3f", shared, covered, runs, width)
		}
	}
}

// Rounds that were timed apart may have far more noise than the others, or just as much.
func TestARoundThatWasTimedApartCountsForLess(t *testing.T) {
	const runs, count, noise = 2000, 6, 0.03
	for factor, widest := range map[float64]float64{3: 0.85, 1: 1} {
		random := rand.New(rand.NewPCG(1, 2))
		var covered int
		var marked, unmarked float64
		for range runs {
			var rounds []Round
			var second []float64
			for range count {
				r := Round{First: 1, Second: math.Exp(noise * random.NormFloat64()), IsApart: random.IntN(5) == 0}
				if r.IsApart {
					r.Second = math.Pow(r.Second, factor)
				}
				rounds = append(rounds, r)
				second = append(second, r.Second)
			}
			c, plain := CompareRounds(rounds), Compare(slices.Repeat([]float64{1}, count), second, true)
			marked += math.Log(c.High / c.Low)
			unmarked += math.Log(plain.High / plain.Low)
			if c.IncludesOne() {
				covered++
			}
		}
		t.Logf("with %v times the noise: %d of %d intervals held the truth, and they are %.2f times as wide", factor, covered, runs, marked/unmarked)
		if covered < runs*925/1000 || marked > widest*unmarked {
			t.Fail()
		}
	}
}
