package table

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/sys/textio"
)

// simulate makes 200 benchmarks with 4% noise, of which one sample in thirty is also
// disturbed by up to a half. The first is slower by the given factor.
func simulate(random *rand.Rand, paired bool, slowdown float64) *records.File {
	file := &records.File{}
	if paired {
		file.Config = map[string][]string{records.RunKey: {"same"}}
	}
	for i := range 200 {
		times, rounds := make([]float64, 12), []records.Round(nil)
		for round := range times {
			if paired {
				rounds = append(rounds, records.Round{Run: "same", Number: round})
			}
			times[round] = slowdown * math.Exp(0.04*random.NormFloat64())
			if i > 0 && random.IntN(30) == 0 {
				times[round] *= 1 + random.Float64()/2
			}
		}
		slowdown = 1
		file.Benchmarks = append(file.Benchmarks, &records.Benchmark{
			Name: fmt.Sprint("Benchmark", i), Units: []string{records.UnitTime}, Samples: map[string]records.Series{records.UnitTime: {Values: times, Rounds: rounds}},
		})
	}
	return file
}

func TestFalseAlarmsAreRareAndASlowdownIsCaught(t *testing.T) {
	const runs = 100
	for _, paired := range []bool{false, true} {
		random := rand.New(rand.NewPCG(1, 2))
		regressions := func(slowdown float64, threshold string) []*Measure {
			d, err := Compare(simulate(random, paired, 1), simulate(random, paired, slowdown))
			if err != nil || d.Paired != paired {
				t.Fatal(d, err)
			}
			return decide(t, d, threshold).Regressions
		}
		alarms, caught := 0, 0
		for range runs {
			// With no margin at all, only the statistics stand between noise and an alarm.
			alarms += min(len(regressions(1, "0%")), 1)
			if found := regressions(1.2, "5%"); len(found) > 0 && found[0].Row.Name == "Benchmark0" {
				caught++
			}
		}
		t.Logf("paired %v: %d false alarms and %d catches in %d runs", paired, alarms, caught, runs)
		if alarms > runs*5/100 || caught < runs*90/100 {
			t.Fail()
		}
	}
}

func gate(t *testing.T, thresholds string, allowed ...string) (g Gate) {
	t.Helper()
	if err := g.Thresholds.Set(thresholds); err != nil {
		t.Fatal(err)
	}
	for _, pattern := range allowed {
		g.Allowed = append(g.Allowed, regexp.MustCompile(pattern))
	}
	return g
}

func decide(t *testing.T, d *Diff, thresholds string, allowed ...string) Decision {
	t.Helper()
	decision, err := d.Decide(gate(t, thresholds, allowed...))
	if err != nil {
		t.Fatal(err)
	}
	return decision
}

func diff(t *testing.T, before, after string) *Diff {
	t.Helper()
	read := func(text string) *records.File {
		file, err := records.Read(textio.NewReader("f", strings.NewReader(strings.Repeat(text+"\n", 6))))
		if err != nil {
			t.Fatal(err)
		}
		return file
	}
	d, err := Compare(read(before), read(after))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestEachUnitHasItsDirection(t *testing.T) {
	for unit, want := range map[string]string{
		"ns/op": "rise", "B/op": "rise", "allocs/op": "rise", "p99-ns": "rise", "ns/cell": "rise", "peak-RSS-bytes": "rise",
		"MB/s": "fall", "evals/s": "fall", "hits/op\nUnit hits/op better=higher": "fall", "widgets": "",
	} {
		got := ""
		for value, name := range map[string]string{"200": "rise", "50": "fall", "105": "5% is not above 5%"} {
			if decide(t, diff(t, "BenchmarkX 1 100 "+unit, "BenchmarkX 1 "+value+" "+unit), "5%").Rejected {
				got += name
			}
		}
		if got != want {
			t.Errorf("%s fails on %q, want %q", unit, got, want)
		}
	}
}

func TestMatching(t *testing.T) {
	lines := func(names string) (text string) {
		for name := range strings.FieldsSeq(names) {
			if pkg, ok := strings.CutSuffix(name, ":"); ok {
				text += "pkg: " + pkg + "\n"
			} else {
				text += "Benchmark" + name + " 1 1 ns/op\n"
			}
		}
		return text
	}
	for _, c := range [][3]string{
		{"A-8 B-8", "A-4 C-4", "1 [BenchmarkB-8] [BenchmarkC-4] 1"},
		{"A/size-8 A/size-16", "A/size-8-8 A/size-16-8", "2 [] [] 1"},
		{"A/size-1 A/size-2", "A/size-1 A/size-3", "1 [BenchmarkA/size-2] [BenchmarkA/size-3] 0"},
		{"A A-2", "A A-4", "2 [] [] 1"},
		{"A A-2", "A A-2", "2 [] [] 0"},
		{"p: A q: A", "q: A r: A", "1 [BenchmarkA] [BenchmarkA] 0"},
		{"A", "p: A", "1 [] [] 1"},
	} {
		// One note always says that the samples are not paired.
		d := diff(t, lines(c[0]), lines(c[1]))
		if got := fmt.Sprint(len(d.Rows), d.OnlyOld, d.OnlyNew, len(d.Notes)-1); got != c[2] {
			t.Errorf("%s against %s: %s", c[0], c[1], got)
		}
	}
}

func TestAFailedOrStoppedRunDoesNotPass(t *testing.T) {
	for want, run := range map[string]records.Run{
		"true false 0":  {Complete: true, Outcomes: []records.Outcome{{Status: records.Skipped}}},
		"false true 0":  {Complete: true, Outcomes: []records.Outcome{{Status: records.Hung}}},
		"false false 1": {},
	} {
		file := simulate(rand.New(rand.NewPCG(1, 2)), true, 1)
		file.Run = run
		d, err := Compare(file, file)
		if err != nil {
			t.Fatal(err)
		}
		if decision := decide(t, d, "5%"); fmt.Sprint(decision.Passed(), decision.Rejected, len(decision.Doubts)) != want {
			t.Errorf("%+v: %+v", run, decision)
		}
	}
}

func TestOnlyFilesOfOneRunArePaired(t *testing.T) {
	const line = "\nBenchmarkA 1 1 ns/op"
	for ids, want := range map[[2]string]bool{{"a", "a"}: true, {"a", "b"}: false, {"", ""}: false, {"a", ""}: false} {
		if d := diff(t, records.RunKey+": "+ids[0]+line, records.RunKey+": "+ids[1]+line); d.Paired != want {
			t.Errorf("runs %q: paired is %v", ids, d.Paired)
		}
	}
}

func TestTheFourVerdicts(t *testing.T) {
	for want, row := range map[Verdict][]Measure{
		Worse:     {{better: -1, Change: &stats.Comparison{Verdict: stats.Higher, Low: 1.01, High: 1.02}}, {better: 1, Change: &stats.Comparison{Verdict: stats.Lower}}},
		Better:    {{better: -1, Change: &stats.Comparison{Verdict: stats.Lower}}, {better: 1, Change: &stats.Comparison{Verdict: stats.Higher}}},
		Same:      {{better: -1, Change: &stats.Comparison{Verdict: stats.WithinNoise, Low: 0.96, High: 1.04}}},
		Undecided: {{Change: &stats.Comparison{Verdict: stats.WithinNoise, Low: 0.99, High: 1.06}}, {Change: &stats.Comparison{Verdict: stats.WithinNoise, Low: 0.94, High: 1}}},
	} {
		for _, r := range row {
			if got := r.Judge(Thresholds{}); got != want {
				t.Errorf("%+v: got %s, want %s", r, got, want)
			}
		}
	}
}

func TestComparingNothingPassesOnlyIfAllIsNew(t *testing.T) {
	side := func(unmatched int) *records.File {
		return &records.File{Config: map[string][]string{records.RunKey: {"a"}}, Run: records.Run{ID: "a", Complete: true, Unmatched: make([]records.Name, unmatched)}}
	}
	for unmatched, want := range map[[2]int]bool{{0, 1}: true, {1, 1}: false, {0, 0}: false} {
		if d, err := Compare(side(unmatched[0]), side(unmatched[1])); err != nil || decide(t, d, "5%").Passed() != want {
			t.Errorf("%v only in old and in new: %v", unmatched, err)
		}
	}
}

func TestUnchangedBenchmarksDoNotVouchForOneThatWasNotCompared(t *testing.T) {
	one := make([]records.Name, 1)
	for name, c := range map[string]struct {
		old, new records.Run
		passes   bool
	}{
		"none was chosen":      {passes: true},
		"it was deleted":       {old: records.Run{Unmatched: one}, passes: true},
		"it is new":            {new: records.Run{Unmatched: one}, passes: true},
		"it was renamed":       {old: records.Run{Unmatched: one}, new: records.Run{Unmatched: one}},
		"the old side fails":   {old: records.Run{Outcomes: []records.Outcome{{Status: records.Failed}}}},
		"the new side skipped": {new: records.Run{Outcomes: []records.Outcome{{Status: records.Skipped}}}},
	} {
		side := func(run records.Run) *records.File {
			run.Complete, run.Unchanged = true, make([]records.Function, 1)
			return &records.File{Config: map[string][]string{records.RunKey: {"a"}}, Run: run}
		}
		d, err := Compare(side(c.old), side(c.new))
		if err != nil || decide(t, d, "5%").Passed() != c.passes {
			t.Errorf("%s: want passed to be %v; %v", name, c.passes, err)
		}
	}
}

func TestConfigurationsAreMatchedAndNeverPooled(t *testing.T) {
	under := func(config string, time int) string { return fmt.Sprintf("%s\nBenchmarkA 1 %d ns/op\n", config, time) }
	for _, c := range []struct{ before, after, want string }{
		{under("goarch: a", 100) + under("goarch: b", 900), under("goarch: b", 900) + under("goarch: a", 130), "2 rows, BenchmarkA [goarch: a]"},
		{under("commit: 1\nmode: a", 100) + under("mode: b", 900), under("commit: 2\nmode: a", 130) + under("mode: b", 900), "2 rows, BenchmarkA [mode: a]"},
		{under("commit: 1", 100), under("commit: 2", 130), "1 rows, BenchmarkA"},
		{under("mode: a", 100) + under("mode: b", 900), under("mode: a", 130), "1 rows, BenchmarkA [mode: a]1 benchmark was not compared"},
	} {
		d := diff(t, c.before, c.after)
		if worse := decide(t, d, "5%").Regressions; len(worse) != 1 || fmt.Sprint(len(d.Rows), " rows, ", worse[0].Row.Title(), d.Missed) != c.want {
			t.Errorf("%q: %d rows, %v, %v", c.want, len(d.Rows), worse, d.Missed)
		}
	}
}

// series returns a file with these values of one unit, which are paired with those of any other.
func series(unit string, values ...float64) *records.File {
	text := records.RunKey + ": a\nUnit code-bytes assume=exact\n"
	for _, value := range values {
		text += fmt.Sprintf("BenchmarkA 1 %v %s\n", value, unit)
	}
	file, _ := records.Read(textio.NewReader("f", strings.NewReader(text)))
	return file
}

func TestAPassNeedsAnIntervalThatRulesOutALargeLoss(t *testing.T) {
	type values = []float64
	steady := values{100, 100, 100, 100, 100, 100}
	for name, c := range map[string]struct {
		unit          string
		before, after values
		want          string
	}{
		"one sample that looks better":  {"ns/op", values{100}, values{76}, "unjudged"},
		"three equal rounds":            {"ns/op", steady[:3], steady[:3], "passed"},
		"two rounds far apart":          {"ns/op", steady[:2], values{96, 104}, "unjudged"},
		"it reaches 14.5%":              {"ns/op", steady, values{88.9, 112.5, 88.9, 112.5, 88.9, 112.5}, "passed"},
		"it reaches 15.7%":              {"ns/op", steady, values{88.1, 113.5, 88.1, 113.5, 88.1, 113.5}, "unjudged"},
		"it looks better, but is noisy": {"ns/op", steady, values{50, 150, 60, 140, 70, 90}, "unjudged"},
		"a noisy gain":                  {"ns/op", steady, values{10, 40, 20, 30, 15, 35}, "passed"},
		"a noisy regression":            {"ns/op", steady, values{200, 400, 300, 250, 350, 500}, "failed"},
		"a rate may have fallen":        {"MB/s", steady, values{50, 200, 60, 190, 70, 180}, "unjudged"},
		"a rate may have risen":         {"MB/s", steady, values{95, 140, 95, 140, 95, 140}, "passed"},
		"exact and worse":               {"code-bytes", values{100}, values{130}, "failed"},
		"exact and near":                {"code-bytes", values{100}, values{104}, "passed"},
		"not exact":                     {"data-bytes", values{100}, values{130}, "unjudged"},
		"a count flips":                 {"allocs/op", values{1, 1, 1, 1, 1, 2}, values{2, 2, 2, 2, 2, 1}, "passed"},
		"a count rises":                 {"allocs/op", values{9, 9, 9, 9, 9, 9}, values{10, 10, 10, 10, 10, 10}, "failed"},
		"statements that repeat":        {"stmts/op", values{138, 138.02}, values{152.93, 153.07}, "failed"},
		"random statements":             {"stmts/op", values{138, 150}, values{153, 149}, "unjudged"},
		"stray statements":              {"stmts/op", values{0, 0.01}, values{0.02, 0}, "passed"},
		"stray bytes, twice alike":      {"B/op", values{0, 0}, values{3, 3}, "unjudged"},
		"a count rises by two, twice":   {"allocs/op", values{0, 0}, values{2, 2}, "failed"},
		"a count rises as it flips":     {"allocs/op", values{9, 9, 9, 9, 9, 10}, values{11, 11, 11, 11, 11, 10}, "failed"},
		"a count falls to 0":            {"allocs/op", steady, values{0, 0, 0, 0, 0, 0}, "passed"},
		"a few stray bytes":             {"B/op", values{0, 3, 0, 1, 0, 5}, values{4, 0, 2, 0, 6, 1}, "passed"},
		"many stray bytes":              {"B/op", values{0, 3, 0, 1, 0, 5}, values{400, 0, 200, 0, 600, 1}, "unjudged"},
		"no interval, and no worse":     {"misses/op", values{1, 2, 1, 2, 1, 3}, values{0, 1, 0, 1, 1, 1}, "passed"},
		"no interval, and maybe worse":  {"misses/op", values{0, 1, 0, 1, 1, 0}, values{0, 2, 0, 1, 3, 1}, "unjudged"},
	} {
		d, err := Compare(series(c.unit, c.before...), series(c.unit, c.after...))
		if err != nil {
			t.Fatal(err)
		}
		decision := decide(t, d, "5%")
		got := map[bool]string{true: "passed"}[decision.Passed()] + strings.Repeat("failed", len(decision.Regressions)) + strings.Repeat("unjudged", len(decision.Unjudged))
		if got != c.want || got == "unjudged" && !strings.Contains(decision.Doubts[0].Error(), "BenchmarkA") {
			t.Errorf("%s: %s, with %+v and %v", name, got, *d.Changes[0].Change, decision.Doubts)
		}
		if allowed := decide(t, d, "5%", "^A$"); !allowed.Passed() || allowed.Held != 0 {
			t.Errorf("%s: it is allowed, and yet %+v", name, allowed)
		}
	}
}

func TestAPassNamesTheLargestSlowdownThatIsLeft(t *testing.T) {
	d := diff(t, "BenchmarkA 1 100 ns/op 100 B/op\nBenchmarkB 1 100 ns/op\nBenchmarkC 1 100 ns/op", "BenchmarkA 1 101 ns/op 104 B/op\nBenchmarkB 1 103 ns/op\nBenchmarkC 1 200 ns/op")
	if m := decide(t, d, "5%", "C").Closest; m.Row.Name != "BenchmarkB" || math.Abs(m.WorstLoss()-0.03) > 1e-6 {
		t.Errorf("%s, at %v", m.Row.Name, m.WorstLoss())
	}
}

func TestAllowedNames(t *testing.T) {
	for pattern, want := range map[string]bool{"Parse": true, "^BenchmarkParse/long-8$": true, "^BenchmarkParse/long$": true, "^Parse/long$": true, "^Parse$": false, "short": false} {
		if gate(t, "5%", "^Other$", pattern).Allows("BenchmarkParse/long-8") != want {
			t.Errorf("%s: want %v", pattern, want)
		}
	}
}

func TestConfirmedSuspectsAreCorrectedForAmongThemselves(t *testing.T) {
	for _, confirmed := range []bool{false, true} {
		random := rand.New(rand.NewPCG(1, 2))
		before, after := simulate(random, true, 1), simulate(random, true, 1)
		// That has a p of about 0.01.
		for i := range after.Benchmarks[0].Samples[records.UnitTime].Values {
			before.Benchmarks[0].Samples[records.UnitTime].Values[i], after.Benchmarks[0].Samples[records.UnitTime].Values[i] = 1, []float64{1, 1.2}[i%2]
		}
		before.Benchmarks[0].Confirmed = confirmed
		if d, err := Compare(before, after); err != nil || d.Changes[0].Change.Significant() != confirmed {
			t.Errorf("confirmed %v: %v", confirmed, err)
		}
	}
}

func TestACountChangesOnlyBeyondItsNoise(t *testing.T) {
	for after, want := range map[[2]float64]Verdict{{1001, 1001}: Same, {1004, 1004.1}: Worse, {950, 950.9}: Better} {
		d, err := Compare(series("stmts/op", 1000, 1000), series("stmts/op", after[:]...))
		if err != nil || d.Changes[0].Judge(Thresholds{}) != want {
			t.Errorf("%v: %v, %+v", after, err, d.Changes[0].Change)
		}
	}
}
