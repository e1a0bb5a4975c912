package schedule

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/scripted"
	"example.com/gridlab/bench/internal/sys/proc"
	"example.com/gridlab/bench/internal/sys/progress"
)

// planOf puts each list of subjects in a heat, and all of them in one folder.
func planOf(t *testing.T, rounds int, heats ...[]*scripted.Subject) (Plan, *records.Folder) {
	t.Helper()
	folder, err := records.Create(t.TempDir(), records.NewRun("test"))
	if err != nil {
		t.Fatal(err)
	}
	plan := Plan{Folders: []*records.Folder{folder}, Rounds: rounds, Random: rand.New(rand.NewPCG(1, 2))}
	for _, subjects := range heats {
		var heat Heat
		for _, s := range subjects {
			heat.Entrants = append(heat.Entrants, &Entrant{Subject: s, Folder: folder})
		}
		plan.Heats = append(plan.Heats, heat)
	}
	return plan, folder
}

// stored reads a folder back, with its times in nanoseconds.
func stored(t *testing.T, folder *records.Folder) (string, records.Run) {
	t.Helper()
	file, err := records.Load(folder.Dir, nil)
	if err != nil {
		t.Fatal(err)
	}
	var words []string
	for _, b := range file.Benchmarks {
		words = append(words, strings.TrimPrefix(b.Name, "Benchmark"))
		for _, seconds := range b.Samples[records.UnitTime].Values {
			words = append(words, fmt.Sprintf("%.0f", 1e9*seconds))
		}
	}
	return strings.Join(words, " "), file.Run
}

// counting takes first, first+1 and so on, until its sample failsAt gives err.
func counting(name string, first, failsAt int, err error) *scripted.Subject {
	return &scripted.Subject{Benchmark: "Benchmark" + name, Time: func(i int) (float64, error) {
		if i == failsAt {
			return 0, err
		}
		return float64(first + i), nil
	}}
}

func TestHeatsRunBackToBackInEveryOrder(t *testing.T) {
	const rounds = 600
	var events []string
	logged := func(names ...string) (subjects []*scripted.Subject) {
		for _, name := range names {
			s := scripted.Steady(name, 1)
			s.Log = func(event string) { events = append(events, event) }
			subjects = append(subjects, s)
		}
		return subjects
	}
	plan, _ := planOf(t, rounds, logged("a", "b", "c"), logged("x"))
	if err := plan.Run(t.Context(), progress.Silent()); err != nil {
		t.Fatal(err)
	}
	if checks := strings.Join(events[:4], ","); checks != "check a,check b,check c,check x" {
		t.Errorf("the run began with %s", checks)
	}
	orders := map[string]int{}
	for round := range slices.Chunk(events[4:], 4) {
		orders[strings.ReplaceAll(strings.Join(round, ""), "sample ", "")]++
	}
	for _, order := range []string{"abcx", "acbx", "bacx", "bcax", "cabx", "cbax"} {
		if len(orders) != 6 || orders[order] < 70 || orders[order] > 130 {
			t.Fatalf("each of six orders should come about 100 times: %v", orders)
		}
	}
}

func TestWhatIsKeptOfADroppedSubject(t *testing.T) {
	dropped := func(status records.Status) error { return &subject.Dropped{Status: status, Reason: "why"} }
	unchecked := counting("Unchecked", 50, -1, nil)
	unchecked.CheckErr = dropped(records.Skipped)
	plan, folder := planOf(t, 4, []*scripted.Subject{
		counting("Wrong", 10, 2, dropped(records.Wrong)), counting("Right", 20, -1, nil), counting("Crash", 30, 1, dropped(records.Crashed)), unchecked,
	})
	var notes strings.Builder
	if err := plan.Run(t.Context(), progress.New(&notes, progress.Unknown)); err != nil {
		t.Fatal(err)
	}
	samples, run := stored(t, folder)
	const outcomes = "[BenchmarkUnchecked: skipped: why BenchmarkCrash: crashed: why BenchmarkWrong: wrong answer: why]"
	if samples != "Right 20 21 22 23 Crash 30" || fmt.Sprint(run.Outcomes) != outcomes || !run.Complete {
		t.Errorf("%s; %+v", samples, run)
	}
	if !strings.Contains(notes.String(), "BenchmarkWrong") || strings.Contains(notes.String(), "Unchecked") {
		t.Errorf("only failures need a note: %q", notes.String())
	}
}

func TestAStoppedRunKeepsItsSamples(t *testing.T) {
	plan, folder := planOf(t, 9, []*scripted.Subject{counting("A", 10, 3, context.Canceled)})
	err := plan.Run(t.Context(), progress.Silent())
	if samples, run := stored(t, folder); !errors.Is(err, context.Canceled) || samples != "A 10 11 12" || run.Complete || len(run.Outcomes) > 0 {
		t.Errorf("%v; %s; %+v", err, samples, run)
	}
}

func TestAControlIsSampledTwiceAndStoredOnce(t *testing.T) {
	skipped := counting("Skipped", 1, -1, nil)
	skipped.CheckErr = &subject.Dropped{Status: records.Skipped}
	plan, folder := planOf(t, 20, []*scripted.Subject{skipped, counting("A", 100, -1, nil)})
	plan.Controls = [][]*Entrant{plan.Heats[0].Entrants}
	if err := plan.Run(t.Context(), progress.Silent()); err != nil {
		t.Fatal(err)
	}
	samples, run := stored(t, folder)
	control, firstLed := run.Controls[0], 0
	if control.Benchmark != "BenchmarkA" || samples != "A "+strings.Trim(fmt.Sprint(control.First), "[]") || len(control.Second) != 20 {
		t.Fatalf("%s; %+v", samples, control)
	}
	for round, first := range control.First {
		// The two samples of a round are 100+2·round and the next, in either order.
		if second := control.Second[round]; first+second != float64(201+4*round) {
			t.Errorf("round %d has %v and %v", round, first, second)
		} else if first < second {
			firstLed++
		}
	}
	if firstLed < 4 || firstLed > 16 {
		t.Errorf("the first led in %d rounds of 20", firstLed)
	}
}

func TestASharedHeatRunsAtOnceOnOneCPU(t *testing.T) {
	if proc.CurrentCPU() == nil {
		t.Skip("this system holds no program to a CPU")
	}
	// Neither sample can end before the other has begun.
	meet := make(chan bool)
	waiting := func(name string) *scripted.Subject {
		return &scripted.Subject{Benchmark: name, Time: func(int) (float64, error) {
			select {
			case meet <- true:
			case <-meet:
			case <-time.After(5 * time.Second):
				return 0, errors.New("it ran alone")
			}
			return 1, nil
		}}
	}
	a, b, alone := waiting("a"), waiting("b"), scripted.Steady("c", 1)
	plan, _ := planOf(t, 2, []*scripted.Subject{a, b}, []*scripted.Subject{alone})
	plan.Heats[0].Pace = func() Pace { return Pace{Pairing: subject.SharedCPU} }
	if err := plan.Run(t.Context(), progress.Silent()); err != nil || a.Slot.CPU == nil || a.Slot != b.Slot || a.Slot.Others != 1 || alone.Slot.CPU != nil {
		t.Errorf("%v: %+v, %+v, %+v", err, a.Slot, b.Slot, alone.Slot)
	}
}

func TestTurnsAreAveragedAndHeatsEndOnTheirOwn(t *testing.T) {
	one := func(name string, first int) []*scripted.Subject {
		return []*scripted.Subject{counting(name, first, -1, nil)}
	}
	plan, folder := planOf(t, 4, one("Turns", 10), one("Decided", 30))
	plan.Heats[0].Pace = func() Pace { return Pace{Turns: 3} }
	plan.Decided = func(samples [][]records.Sample) bool {
		return len(samples[0]) == 2 && samples[0][0].Nanoseconds() == 30
	}
	var prepared []int
	plan.Prepare = func(_ context.Context, _ int, subjects []subject.Subject) error {
		prepared = append(prepared, len(subjects))
		return nil
	}
	err := plan.Run(t.Context(), progress.Silent())
	if samples, _ := stored(t, folder); err != nil || samples != "Turns 11 14 17 20 Decided 30 31" || fmt.Sprint(prepared) != "[2 2 1 1]" {
		t.Errorf("%v; %s; %v", err, samples, prepared)
	}
}

func TestABudgetIsKeptButASlowSetUpStillGetsAVerdict(t *testing.T) {
	for times, want := range map[[2]time.Duration]int{{time.Second, 0}: 10, {3 * time.Second, 0}: 3, {time.Minute, 0}: 1, {time.Millisecond, time.Minute}: setUpRounds} {
		synctest.Test(t, func(t *testing.T) {
			taken := 0
			plan, _ := planOf(t, 50, []*scripted.Subject{{Benchmark: "BenchmarkA", Time: func(int) (float64, error) {
				taken++
				time.Sleep(times[0] + times[1])
				return float64(times[0]), nil
			}}})
			plan.Heats[0].Pace = func() Pace { return Pace{Budget: 10 * time.Second} }
			if err := plan.Run(t.Context(), progress.Silent()); err != nil || taken != want {
				t.Errorf("timed and set-up %v: %d rounds, %v", times, taken, err)
			}
		})
	}
}

func TestOnlyCloseRacesAndControlsGetExtraRoundsAndTheyAreStoredLast(t *testing.T) {
	plan, folder := planOf(t, 4,
		[]*scripted.Subject{counting("Best", 100, -1, nil), counting("Near", 140, -1, nil), counting("Far", 160, -1, nil), counting("Crash", 110, 5, &subject.Dropped{Status: records.Crashed})},
		[]*scripted.Subject{counting("Alone", 10, -1, nil), counting("Behind", 50, -1, nil)},
		[]*scripted.Subject{scripted.Steady("BenchmarkControl", 7)},
	)
	pace := Pace{Extra: 2}
	for i := range plan.Heats {
		plan.Heats[i].Pace = func() Pace { return pace }
	}
	plan.Controls = [][]*Entrant{plan.Heats[2].Entrants}
	if err := plan.Run(t.Context(), progress.Silent()); err != nil {
		t.Fatal(err)
	}
	const want = "Best 100 101 102 105 103 104 106 107 Near 140 141 142 145 143 144 146 147 Far 160 161 162 163 Crash 110 111 112 113 114 " +
		"Alone 10 11 12 13 Behind 50 51 52 53 Control 7 7 7 7 7 7 7 7"
	if samples, run := stored(t, folder); samples != want || len(run.Controls[0].Second) != 4+pace.ExtraRounds(4) {
		t.Errorf("%s; %+v", samples, run.Controls[0])
	}
}

func TestAHeatThatStartsAgainKeepsNoEarlierSample(t *testing.T) {
	plan, folder := planOf(t, 3,
		[]*scripted.Subject{counting("Restarts", 10, 1, subject.ErrRestart), counting("Rival", 20, -1, nil)},
		[]*scripted.Subject{counting("Rejected", 30, -1, nil)},
		[]*scripted.Subject{counting("Accepted", 40, -1, nil)},
	)
	paces := 0
	plan.Heats[0].Pace = func() Pace { paces++; return Pace{} }
	var reviewed []int
	plan.Review = func(_ context.Context, samples map[int][][]records.Sample) ([]int, error) {
		if reviewed = append(reviewed, len(samples)); len(reviewed) == 1 {
			return []int{1}, nil
		}
		return nil, nil
	}
	err := plan.Run(t.Context(), progress.Silent())
	const want = "Restarts 12 13 14 Rival 22 23 24 Rejected 33 34 35 Accepted 40 41 42"
	if samples, run := stored(t, folder); err != nil || samples != want || paces != 2 || fmt.Sprint(reviewed) != "[3 1]" || len(run.Outcomes) > 0 {
		t.Errorf("%v; %s; %d paces; reviews of %v", err, samples, paces, reviewed)
	}
}

func TestHeatsThatShareACPURunSideBySideAndOthersAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var mu sync.Mutex
		running, seen := map[string]int{}, map[string]bool{}
		var heats [][]*scripted.Subject
		for _, name := range []string{"A", "B", "Alone", "C", "D"} {
			s := &scripted.Subject{Benchmark: "Benchmark" + name}
			s.Time = func(int) (float64, error) {
				mu.Lock()
				running[name] = *cmp.Or(s.Slot.CPU, new(0))
				seen[fmt.Sprint(slices.Sorted(maps.Values(running)))] = true
				mu.Unlock()
				time.Sleep(time.Second)
				mu.Lock()
				defer mu.Unlock()
				delete(running, name)
				return 1, nil
			}
			heats = append(heats, []*scripted.Subject{s})
		}
		plan, folder := planOf(t, 2, heats...)
		for _, i := range []int{0, 1, 3, 4} {
			plan.Heats[i].Pace = func() Pace { return Pace{Pairing: subject.SharedCPU, Beside: true} }
		}
		plan.Cores = []int{3, 5}
		started := time.Now()
		err := plan.Run(t.Context(), progress.Silent())
		delete(seen, "[3]")
		delete(seen, "[5]")
		if samples, _ := stored(t, folder); err != nil || time.Since(started) != 6*time.Second || fmt.Sprint(seen) != "map[[0]:true [3 5]:true]" || strings.Count(samples, "1") != 10 {
			t.Errorf("%v after %v, on the CPUs %v: %s", err, time.Since(started), seen, samples)
		}
	})
}
