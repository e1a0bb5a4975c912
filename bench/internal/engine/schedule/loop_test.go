package schedule

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/gridlab/bench/internal/engine/subject/scripted"
)

type scriptedRound = round[*scripted.Subject]

// inTurn gives the first benchmark these ratios, one for each round. The others do not change.
func inTurn(ratios ...float64) func(int, scriptedRound) float64 {
	return func(benchmark int, r scriptedRound) float64 {
		if benchmark > 0 {
			return 1
		}
		return ratios[(r.number-1)%len(ratios)]
	}
}

// String sums up the gate's decision, and the rounds of the first and the last benchmark.
func (o *outcome) String() string {
	end := "unjudged"
	if o.Passed() {
		end = "passed"
	} else if o.Rejected {
		end = "failed"
	}
	if len(o.Changes) == 0 {
		return end
	}
	first, last := o.Changes[0], o.Changes[len(o.Changes)-1]
	return fmt.Sprintf("%s; %s by %d rounds; the last by %d", end, first.Judge(o.Thresholds), first.Change.Samples, last.Change.Samples)
}

func TestHowManyRoundsARowGets(t *testing.T) {
	noisyAfterFirst := func(benchmark int, r scriptedRound) float64 {
		return []float64{1.5, []float64{0.7, 1.4}[r.number%2]}[min(benchmark, 1)]
	}
	for name, c := range map[string]struct {
		simulation
		want string
	}{
		"no change":                        {simulation{benchmarks: 1, ratio: inTurn(1)}, "passed; same by 3 rounds; the last by 3"},
		"a large gain":                     {simulation{benchmarks: 1, ratio: inTurn(0.5, 0.51)}, "passed; better by 3 rounds; the last by 3"},
		"some noise uses up its time":      {simulation{benchmarks: 2, ratio: inTurn(0.96, 1.03, 0.96, 1.03, 1)}, "passed; same by 7 rounds; the last by 3"},
		"a large suite has less":           {simulation{benchmarks: 20, ratio: inTurn(0.96, 0.995)}, "passed; undecided by 3 rounds; the last by 3"},
		"--for gives more":                 {simulation{Effort: Effort{For: time.Minute}, benchmarks: 1, ratio: inTurn(0.85, 1.1, 0.85, 1.1, 1)}, "passed; undecided by 21 rounds; the last by 21"},
		"a suspect that was chance":        {simulation{benchmarks: 20, ratio: inTurn(1.3, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1)}, "passed; same by 10 rounds; the last by 3"},
		"a suspect that is real":           {simulation{benchmarks: 20, ratio: inTurn(1.0, 1.2, 1.12, 1.16, 1.04)}, "failed; worse by 14 rounds; the last by 3"},
		"a suspect that stays noisy":       {simulation{benchmarks: 1, ratio: inTurn(0.5, 2, 0.5, 2, 1)}, "unjudged; undecided by 42 rounds; the last by 42"},
		"a slow suspect":                   {simulation{benchmarks: 1, sample: 15 * time.Second, ratio: inTurn(0.5, 2, 0.5, 2, 1)}, "unjudged; undecided by 10 rounds; the last by 10"},
		"a very slow suspect":              {simulation{benchmarks: 1, sample: 10 * time.Minute, ratio: inTurn(0.5, 2, 0.5, 2, 1)}, "unjudged; undecided by 6 rounds; the last by 6"},
		"an allowed one is no suspect":     {simulation{benchmarks: 1, allow: "0", ratio: inTurn(0.5, 2, 0.5, 2, 1)}, "passed; undecided by 7 rounds; the last by 7"},
		"a sure failure ends all the rows": {simulation{benchmarks: 2, ratio: noisyAfterFirst}, "failed; worse by 3 rounds; the last by 3"},
		"--rounds is exact":                {simulation{Effort: Effort{Rounds: 5}, benchmarks: 2, ratio: noisyAfterFirst}, "failed; worse by 5 rounds; the last by 5"},
	} {
		if o := c.run(t); o.String() != c.want || o.stopped != nil {
			t.Errorf("%s: %v; %v", name, &o, o.stopped)
		}
	}
}

func TestALateRoundHardlyMovesARow(t *testing.T) {
	isSecond := func(_ int, r scriptedRound) bool { return r.number == 2 }
	o := simulation{Effort: Effort{Rounds: 3}, benchmarks: 1, ratio: inTurn(1, 1.09, 1), isLate: isSecond}.run(t)
	if ratio := o.Changes[0].Change.Ratio; ratio < 1.009 || ratio > 1.01 {
		t.Error(ratio)
	}
}

func TestAGateThatHasFailedDoesNotWaitForALostSample(t *testing.T) {
	isLost := func(benchmark int, r scriptedRound) bool { return benchmark == 1 && r.number < 3 }
	if o := (simulation{benchmarks: 2, ratio: inTurn(2), isLost: isLost}).run(t); o.String() != "failed; worse by 3 rounds; the last by 1" {
		t.Error(&o)
	}
}

func TestABudgetKeepsEveryFinishedRoundAndNamesWhatItLeaves(t *testing.T) {
	// A round of the ten takes 28 s.
	for name, c := range map[string]struct {
		budget time.Duration
		ratio  func(int, scriptedRound) float64
		want   string
	}{
		"ample":                  {time.Hour, inTurn(1), "passed; same by 3 rounds; the last by 3 []"},
		"two rounds":             {70 * time.Second, inTurn(1), "passed; same by 3 rounds; the last by 2 []"},
		"less than two":          {54 * time.Second, inTurn(1), "unjudged; same by 2 rounds; the last by 1 [8 9]"},
		"a regression is enough": {54 * time.Second, inTurn(2), "failed; worse by 2 rounds; the last by 1 [0 8 9]"},
		"a suspect is left":      {95 * time.Second, inTurn(1.02, 1.12), "unjudged; undecided by 5 rounds; the last by 3 [0]"},
	} {
		o := simulation{benchmarks: 10, budget: c.budget, ratio: c.ratio}.run(t)
		var names []string
		for _, name := range o.Columns[1].Run.OutOfTime {
			names = append(names, strings.TrimPrefix(name.Benchmark, "Benchmark"))
		}
		if got := fmt.Sprint(&o, " ", names); got != c.want || o.stopped != nil || o.elapsed > c.budget {
			t.Errorf("%s: %s after %v; %v", name, got, o.elapsed, o.stopped)
		}
	}
}

func TestWhereLayoutsDisagreeThereIsNoGain(t *testing.T) {
	byLayout := func(plain float64, random ...float64) func(int, scriptedRound) float64 {
		return func(_ int, r scriptedRound) float64 {
			noise := 1 + 0.002*float64(r.number%4)
			if r.isPlain {
				return plain * noise
			}
			return random[r.number%len(random)] * noise
		}
	}
	for name, c := range map[string]struct {
		ratio func(int, scriptedRound) float64
		want  string
	}{
		"only the plain one is slower": {byLayout(1.16, 0.84), "unjudged; undecided by 5 rounds; the last by 5: 1.16 against 0.84"},
		"the others have two speeds":   {byLayout(1.16, 0.84, 0.84, 1.16, 0.84), "unjudged; undecided by 6 rounds; the last by 6: 1.16 against 0.85"},
		"only the plain one is faster": {byLayout(0.9, 1), "passed; undecided by 5 rounds; the last by 5: 0.90 against 1.00"},
		"both are slower":              {byLayout(1.3, 1.1), "failed; worse by 5 rounds; the last by 5: 1.30 against 1.10"},
		"the gap is beside the point":  {byLayout(0.45, 0.5), "passed; better by 4 rounds; the last by 4"},
		"the first was only disturbed": {inTurn(1.1, 1, 1, 1, 1, 1, 1), "passed; same by 7 rounds; the last by 7"},
		"a later one was":              {inTurn(1, 1.1, 1, 1, 1, 1, 1), "passed; same by 7 rounds; the last by 7"},
	} {
		o := simulation{benchmarks: 1, ratio: c.ratio}.run(t)
		got := o.String()
		if l := o.Changes[0].Change.Layouts; l.Disagree {
			got += fmt.Sprintf(": %.2f against %.2f", l.Plain, l.Random)
		}
		if got != c.want {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestALogGetsALineForEachRound(t *testing.T) {
	o := simulation{benchmarks: 2, ratio: inTurn(1.5)}.run(t)
	const want = `round 1, after 6 s: 2 unclear; geomean +22.5%; going on with 2
round 2, after 11 s: 1 slower, no change found in 1 (within ±0.0%); geomean +22.5% [+22.5%, +22.5%]; going on with 2
round 3, after 17 s: 1 slower, no change found in 1 (within ±0.0%); geomean +22.5% [+22.5%, +22.5%]; the gate has failed
`
	if o.log.String() != want {
		t.Error(o.log.String())
	}
}
