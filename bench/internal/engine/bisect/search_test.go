package bisect

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/gridlab/bench/internal/engine/records"
)

type factors = map[string]float64

// quiet returns a lab with one benchmark, which all of 60 commits reach.
func quiet(changes factors) (*simulated, Search) {
	lab := &simulated{changes: map[string]factors{"A": changes}, isReachedByAll: true, noise: 0.003, random: rand.New(rand.NewPCG(1, 2))}
	return lab, Search{Commits: lab.linear("", "0", 60), Above: 0.05}
}

func run(t *testing.T, s Search, lab Lab) Findings {
	t.Helper()
	found, err := s.Run(t.Context(), lab)
	if err != nil || !found.IsComplete {
		t.Fatal(err)
	}
	return found
}

func creeping(prefix string, from, to int, factor float64) factors {
	changes := factors{}
	for i := from; i <= to; i++ {
		changes[fmt.Sprint(prefix, i)] = factor
	}
	return changes
}

func TestWhatASearchFinds(t *testing.T) {
	merged := func(lab *simulated, s *Search) { lab.merge(&s.Commits[30], lab.linear("b", "20", 9)) }
	every := func(_ *simulated, s *Search) { s.Every = true }
	for name, c := range map[string]struct {
		changes factors
		adjust  func(*simulated, *Search)
		want    string
	}{
		"nothing":                 {factors{"9": 1.03}, nil, ""},
		"the first and the last":  {factors{"1": 1.2, "60": 1.1}, nil, "A 0..1 ×1.2; A 59..60 ×1.1"},
		"both directions":         {factors{"7": 1.4, "33": 0.8, "34": 1.1}, nil, "A 6..7 ×1.4; A 32..33 ×0.8; A 33..34 ×1.1"},
		"a small one by a large":  {factors{"8": 9, "50": 1.1}, nil, "A 7..8 ×9.0; A 49..50 ×1.1"},
		"most of a change":        {factors{"8": 1.046, "50": 1.012}, nil, "A 7..8 ×1.0"},
		"a lower threshold":       {factors{"9": 1.03}, func(_ *simulated, s *Search) { s.Above = 0.02 }, "A 8..9 ×1.0"},
		"a noisy step":            {factors{"9": 1.15}, func(lab *simulated, _ *Search) { lab.swing = 1.5 }, "A perhaps at 9"},
		"a creep":                 {creeping("", 1, 60, 1.01), nil, "A spread over 0..60"},
		"a creep and a step":      {factors{"5": 1.03, "10": 1.03, "15": 1.03, "40": 1.3}, nil, "A 39..40 ×1.3; A spread over 0..39"},
		"a hidden slowdown":       {factors{"8": 2, "9": 0.5}, nil, ""},
		"every commit":            {factors{"5": 2, "9": 0.5}, every, "A 4..5 ×2.0; A 8..9 ×0.5"},
		"every commit of a creep": {creeping("", 1, 60, 1.01), every, "A spread over 0..60"},
		"an allocation":           {nil, func(lab *simulated, _ *Search) { lab.allocations = "17" }, "A allocs/op 16..17 ×+Inf"},
		"a broken middle":         {factors{"7": 1.2}, func(lab *simulated, _ *Search) { lab.broken = []string{"30", "15", "14"} }, "A 6..7 ×1.2"},
		"a step among the broken": {factors{"31": 1.2}, func(lab *simulated, _ *Search) { lab.broken = []string{"30", "31", "32"} }, "A 29..33 ×1.2"},
		"every commit that builds": {
			factors{"6": 1.2}, func(lab *simulated, s *Search) { lab.broken, s.Every = strings.Fields("0 5 6 7 8 9 10 11"), true }, "A 4..12 ×1.2",
		},
		"a branch":             {factors{"b4": 1.2, "b8": 1.1}, merged, "A b3..b4 ×1.2 by 30; A b7..b8 ×1.1 by 30"},
		"the merge itself":     {factors{"30": 1.2}, merged, "A 29..30 ×1.2"},
		"a merge and a branch": {factors{"30": 2, "b2": 1.1}, merged, "A 29..30 ×2.2"},
		"a creep in a branch":  {creeping("b", 1, 9, 1.02), merged, "A 29..30 ×1.2"},
		"a merge within a merge": {factors{"c2": 1.2}, func(lab *simulated, s *Search) {
			branch := lab.linear("b", "20", 9)
			lab.merge(&branch[5], lab.linear("c", "b1", 3))
			lab.merge(&s.Commits[30], branch)
		}, "A c1..c2 ×1.2 by 30"},
	} {
		lab, s := quiet(c.changes)
		if c.adjust != nil {
			c.adjust(lab, &s)
		}
		if got := summary(run(t, s, lab)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestNoOneWrongMeasurementLosesAStepOrMakesOne(t *testing.T) {
	// The first question compares the ends, and nothing is searched unless they differ.
	for wrong := 2; wrong < 16; wrong++ {
		for _, factor := range []float64{1 / 1.2, 1.2} {
			lab, s := quiet(factors{"11": 1.2, "41": 1.3})
			column := 0
			lab.meddle = func(n int, _ string) (float64, error) {
				if n != wrong || lab.purpose == Confirm {
					return 1, nil
				}
				column++
				return map[bool]float64{true: factor, false: 1}[column == 2], nil
			}
			if got := summary(run(t, s, lab)); got != "A 10..11 ×1.2; A 40..41 ×1.3" {
				t.Errorf("with question %d off by %.2f: %s", wrong, factor, got)
			}
		}
	}
}

func TestCommitsThatCannotReachABenchmarkAreNotSampled(t *testing.T) {
	for _, every := range []bool{false, true} {
		lab, s := quiet(factors{"23": 1.2})
		lab.isReachedByAll, s.Every = false, every
		found := run(t, s, lab)
		// Those are the two ends, any scan, and the confirmation.
		if got := summary(found); got != "A 22..23 ×1.2" || lab.samplings != map[bool]int{false: 2, true: 3}[every] {
			t.Errorf("%s, by %d samplings", got, lab.samplings)
		}
	}
}

func TestBenchmarksShareTheirQuestions(t *testing.T) {
	one, s := quiet(factors{"23": 1.2})
	run(t, s, one)
	two, s := quiet(factors{"23": 1.2})
	two.changes["B"], two.changes["C"] = factors{"23": 0.5}, nil
	if got := summary(run(t, s, two)); got != "A 22..23 ×1.2; B 22..23 ×0.5" || two.questions != one.questions {
		t.Errorf("%s, by %d questions and not %d", got, two.questions, one.questions)
	}
}

func TestACurveHasTheTrueRatiosAndMarksItsSteps(t *testing.T) {
	lab, s := quiet(factors{"11": 1.2, "41": 0.5})
	curves := run(t, s, lab).Curves
	if len(curves) != 1 || len(curves[0].Points) < 8 {
		t.Fatal(curves)
	}
	for _, p := range curves[0].Points {
		truth, _, _ := lab.stateOf("A", p.Hash)
		if math.Abs(p.Ratio/truth-1) > 0.02 || p.Place > 0 && (p.Low >= p.Ratio || p.High <= p.Ratio) || p.IsStep != (p.Place == 11 || p.Place == 41) {
			t.Errorf("%+v", p)
		}
	}
}

func TestAnEndThatDoesNotBuildIsAnError(t *testing.T) {
	lab, s := quiet(nil)
	lab.broken = []string{"0"}
	if _, err := s.Run(t.Context(), lab); !errors.Is(err, ErrUselessEnd) || !strings.Contains(err.Error(), "in 0 p does not build: it is broken") {
		t.Error(err)
	}
}

func TestOnANoisyMachineASearchIsRightNineteenTimesInTwenty(t *testing.T) {
	const runs = 100
	for _, c := range []struct {
		steps int
		every bool
	}{{0, false}, {1, false}, {3, false}, {0, true}, {3, true}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			t.Parallel()
			random, right := rand.New(rand.NewPCG(23, uint64(c.steps))), 0
			for range runs {
				planted := factors{}
				for _, commit := range random.Perm(60)[:c.steps] {
					planted[fmt.Sprint(commit+1)] = 1.1 + 0.3*random.Float64()
				}
				lab, s := quiet(planted)
				lab.noise, lab.outliers, lab.random, s.Every = 0.04, 0.03, random, c.every
				found := run(t, s, lab)
				isWrong := func(step Step) bool { return planted[step.Commit.Hash] == 0 }
				if len(found.Steps) == c.steps && !slices.ContainsFunc(found.Steps, isWrong) && (c.steps > 0 || len(found.Unplaced) == 0) {
					right++
				}
			}
			if t.Logf("right in %d of %d runs", right, runs); right < runs*19/20 {
				t.Fail()
			}
		})
	}
}

func TestASearchThatIsStoppedSaysWhatIsLeftAndGoesOn(t *testing.T) {
	changes := factors{"11": 1.2, "41": 1.3}
	whole, s := quiet(changes)
	want := summary(run(t, s, whole))
	for stop := 2; stop <= whole.questions; stop++ {
		dir := t.TempDir()
		open := func(lab Lab) *Journal {
			j, err := OpenJournal(lab, dir, "same", "")
			if err != nil {
				t.Fatal(err)
			}
			return j
		}
		lab, s := quiet(changes)
		lab.meddle = func(n int, _ string) (float64, error) { return 1, map[int]error{stop: context.Canceled}[n] }
		found, err := s.Run(t.Context(), open(lab))
		for _, place := range []int{11, 41} {
			isLeft := slices.ContainsFunc(found.Left, func(r Range) bool { return lab.placeOf(r.From) < place && place <= lab.placeOf(r.To) })
			if isFound := slices.ContainsFunc(found.Steps, func(s Step) bool { return lab.placeOf(s.Commit) == place }); isLeft == isFound || err == nil || found.IsComplete || len(found.Unplaced) > 0 {
				t.Errorf("stopped at %d: %v, %s", stop, err, summary(found))
			}
		}
		if got := summary(run(t, s, open(lab))); got != want || lab.questions != whole.questions+1 {
			t.Errorf("after a stop at %d: %s, by %d questions", stop, got, lab.questions)
		}
		if got := summary(run(t, s, open(nil))); got != want {
			t.Errorf("from the journal alone: %s", got)
		}
	}
}

func TestAJournalGivesNoAnswerTwice(t *testing.T) {
	lab, _ := quiet(nil)
	dir, q := t.TempDir(), Question{Purpose: Survey, Commits: []string{"0", "1"}, Enough: func(Row) bool { return false }}
	for asked := 1; asked <= 2; asked++ {
		j, err := OpenJournal(lab, dir, "same", "")
		for i := 0; i < asked && err == nil; i++ {
			_, err = j.Measure(t.Context(), q)
		}
		if err != nil || lab.questions != asked {
			t.Errorf("%v: asked %d times, it measured %d", err, asked, lab.questions)
		}
	}
}

func TestAJournalThatIsNotThisSearchsIsRefusedAndKept(t *testing.T) {
	const entry = `{"format": 1, "identity": "same", "entries": [{"question": {"commits": ["0", "1"]}, "answer": {"rows": [{"versions": [%s]}]}}]}`
	for text, want := range map[string]string{
		`{"format": 1, "identity": "other"}`:          "holds a search of other commits",
		`{"format": 2}`:                               "it has format 2",
		`{"format": 1, "ident`:                        "unexpected EOF",
		fmt.Sprintf(entry, `{}`):                      "entry 1 is damaged",
		fmt.Sprintf(entry, `{"commits": ["1", "0"]}`): "entry 1 is damaged",
	} {
		path := filepath.Join(t.TempDir(), records.JournalFile)
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		_, err := OpenJournal(nil, filepath.Dir(path), "same", "")
		if kept, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), want) || string(kept) != text {
			t.Errorf("%s: %v", text, err)
		}
	}
}
