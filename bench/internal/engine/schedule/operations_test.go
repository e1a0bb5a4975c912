package schedule

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/scripted"
	"example.com/gridlab/bench/internal/sys/proc"
	"example.com/gridlab/bench/internal/sys/progress"
)

// operationsOf puts each list of subjects in a row, and all of them in one folder. They take turns.
func operationsOf(t *testing.T, rounds int, rows ...[]*scripted.Subject) (Operations, *records.Folder) {
	t.Helper()
	folder, err := records.Create(t.TempDir(), records.NewRun("test"))
	if err != nil {
		t.Fatal(err)
	}
	run := Operations{Folders: []*records.Folder{folder}, Rounds: rounds, Random: rand.New(rand.NewPCG(1, 2))}
	for _, subjects := range rows {
		row := &OperationRow{}
		for _, s := range subjects {
			s.Demands.Threaded = true
			row.Cells = append(row.Cells, &OperationCell{Subject: s, Folder: folder})
		}
		run.Rows = append(run.Rows, row)
	}
	return run, folder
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

func TestRowsRunBackToBackInEveryOrder(t *testing.T) {
	const rounds = 240
	var events []string
	logged := func(names ...string) (subjects []*scripted.Subject) {
		for _, name := range names {
			s := scripted.Steady(name, 1)
			s.Log = func(event string) { events = append(events, event) }
			subjects = append(subjects, s)
		}
		return subjects
	}
	operations, _ := operationsOf(t, rounds, logged("a", "b", "c"), logged("x"))
	if err := operations.Run(t.Context(), progress.Silent()); err != nil {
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
		if len(orders) != 6 || orders[order] < 25 || orders[order] > 55 {
			t.Fatalf("each of six orders should come about 40 times: %v", orders)
		}
	}
}

func TestWhatIsKeptOfADroppedSubject(t *testing.T) {
	dropped := func(status records.Status) error { return &subject.Dropped{Status: status, Reason: "why"} }
	unchecked := counting("Unchecked", 50, -1, nil)
	unchecked.CheckErr = dropped(records.Skipped)
	operations, folder := operationsOf(t, 4, []*scripted.Subject{
		counting("Wrong", 10, 2, dropped(records.Wrong)), counting("Right", 20, -1, nil), counting("Crash", 30, 1, dropped(records.Crashed)), unchecked,
	})
	var notes strings.Builder
	if err := operations.Run(t.Context(), progress.New(&notes, progress.Unknown)); err != nil {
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
	operations, folder := operationsOf(t, 9, []*scripted.Subject{counting("A", 10, 3, context.Canceled)})
	err := operations.Run(t.Context(), progress.Silent())
	if samples, run := stored(t, folder); !errors.Is(err, context.Canceled) || samples != "A 10 11 12" || run.Complete || len(run.Outcomes) > 0 {
		t.Errorf("%v; %s; %+v", err, samples, run)
	}
}

func TestAControlIsSampledTwiceAndStoredOnce(t *testing.T) {
	skipped := counting("Skipped", 1, -1, nil)
	skipped.CheckErr = &subject.Dropped{Status: records.Skipped}
	operations, folder := operationsOf(t, 20, []*scripted.Subject{skipped, counting("A", 100, -1, nil)})
	operations.Controls = [][]*OperationCell{operations.Rows[0].Cells}
	if err := operations.Run(t.Context(), progress.Silent()); err != nil {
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

func TestASharedRowRunsAtOnceOnOneCPU(t *testing.T) {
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
	operations, _ := operationsOf(t, 2, []*scripted.Subject{a, b}, []*scripted.Subject{alone})
	a.Demands, b.Demands = subject.Needs{}, subject.Needs{}
	if err := operations.Run(t.Context(), progress.Silent()); err != nil || a.Slot.CPU == nil || a.Slot.CPU != b.Slot.CPU || a.Slot.Others != 1 || alone.Slot.CPU != nil {
		t.Errorf("%v: %+v, %+v, %+v", err, a.Slot, b.Slot, alone.Slot)
	}
}

func TestOnlyCloseRacesAndControlsGetExtraRoundsAndTheyAreStoredLast(t *testing.T) {
	large := scripted.Steady("BenchmarkLarge", 3)
	large.Demands.Large = true
	operations, folder := operationsOf(t, 4,
		[]*scripted.Subject{counting("Best", 100, -1, nil), counting("Near", 140, -1, nil), counting("Far", 160, -1, nil), counting("Crash", 110, 5, &subject.Dropped{Status: records.Crashed})},
		[]*scripted.Subject{counting("Alone", 10, -1, nil), counting("Behind", 50, -1, nil)},
		[]*scripted.Subject{scripted.Steady("BenchmarkControl", 7)},
		[]*scripted.Subject{large, scripted.Steady("BenchmarkLikeIt", 3)},
	)
	operations.Deciding = map[*OperationRow]bool{operations.Rows[0]: true, operations.Rows[1]: true, operations.Rows[2]: true, operations.Rows[3]: true}
	operations.Controls = [][]*OperationCell{operations.Rows[2].Cells}
	if err := operations.Run(t.Context(), progress.Silent()); err != nil {
		t.Fatal(err)
	}
	const want = "Best 100 101 102 108 103 104 105 106 107 109 110 111 112 113 Near 140 141 142 148 143 144 145 146 147 149 150 151 152 153 " +
		"Far 160 161 162 163 Crash 110 111 112 113 114 Alone 10 11 12 13 Behind 50 51 52 53 Control 7 7 7 7 7 7 7 7 7 7 7 7 7 7 Large 3 3 3 3 LikeIt 3 3 3 3"
	if samples, run := stored(t, folder); samples != want || len(run.Controls[0].Second) != 14 || run.Rounds != 14 {
		t.Errorf("%s; %+v", samples, run.Controls[0])
	}
}
