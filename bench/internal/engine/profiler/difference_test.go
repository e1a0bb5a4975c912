package profiler

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/pprof/profile"
	"gonum.org/v1/gonum/stat/distuv"

	"example.com/gridlab/bench/internal/engine/compiler"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
)

// made is two sides whose profiles are made up. A stack has its innermost frame first. A number is
// a line of the user's p.go, and any other word a function of a library.
type made struct {
	dirs, said [2]string
	stacks     [2]map[string]float64
	// random, if set, gives the stacks their ticks by chance, on a machine whose speed varies.
	random *rand.Rand
}

// tick is the nanoseconds of one, and a profile has as many operations, so that a stack's ticks are its cost.
const tick = 10_000_000

func sides(t *testing.T, codes [2]string, before, after map[string]float64) *made {
	t.Helper()
	m := &made{stacks: [2]map[string]float64{before, after}}
	for side, code := range codes {
		m.dirs[side] = t.TempDir()
		if err := os.WriteFile(filepath.Join(m.dirs[side], "p.go"), []byte(strings.ReplaceAll(code, "|", "\n")), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return m
}

func (m *made) Profile(context.Context) (profiles [2]subject.Profile, err error) {
	for side, stacks := range m.stacks {
		p := &profile.Profile{Period: tick, PeriodType: &profile.ValueType{}, SampleType: []*profile.ValueType{{Type: "cpu", Unit: "nanoseconds"}}}
		speed := 1.0
		if m.random != nil {
			speed = math.Exp(0.05 * m.random.NormFloat64())
		}
		for _, stack := range slices.Sorted(maps.Keys(stacks)) {
			ticks := stacks[stack]
			if m.random != nil {
				// The layout moves each stack too.
				ticks = distuv.Poisson{Lambda: ticks * speed * math.Exp(0.1*m.random.NormFloat64()), Src: m.random}.Rand()
			}
			sample := &profile.Sample{Value: []int64{int64(ticks * tick)}}
			for word := range strings.FieldsSeq(stack) {
				id := uint64(len(p.Function) + 1)
				function := &profile.Function{ID: id, Name: word, Filename: "/library/file.go", StartLine: 2}
				line, err := strconv.ParseInt(word, 10, 0)
				if err == nil {
					function.Filename = "own/p.go"
				}
				location := &profile.Location{ID: id, Line: []profile.Line{{Function: function, Line: line}}}
				p.Function, p.Location, sample.Location = append(p.Function, function), append(p.Location, location), append(sample.Location, location)
			}
			p.Sample = append(p.Sample, sample)
		}
		var data bytes.Buffer
		err = p.Write(&data)
		profiles[side] = subject.Profile{Data: data.Bytes(), Operations: tick, Code: subject.Code{
			Root: m.dirs[side], Names: map[string]string{"example.com/lib/v5": "lib"},
			Locate: func(file string) (string, bool) { return filepath.Join(m.dirs[side], "p.go"), file == "own/p.go" },
		}}
	}
	return profiles, err
}

func (m *made) Decisions(context.Context) (decisions [2][]compiler.Decision, _ error) {
	for side, said := range m.said {
		log := compiler.Log{PathOf: func(name string) string { return filepath.Join(m.dirs[side], name) }}
		for line := range strings.SplitSeq(said, "|") {
			log.Read("./p.go:" + line)
		}
		decisions[side] = log.Decisions
	}
	return decisions, nil
}

func (m *made) explain(t *testing.T) Difference {
	t.Helper()
	d, err := NewFiles(t.TempDir(), subject.CPU).Explain(t.Context(), records.Name{Benchmark: "BenchmarkA/x y"}, m)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func rowsOf(d Difference) string {
	var rows []string
	for _, row := range d.Table()[1:] {
		rows = append(rows, strings.TrimSpace(row[0]+" "+row[3]+" "+row[5]))
	}
	return strings.Join(rows, " | ")
}

type stacks = map[string]float64

func TestWhatAnExplanationNames(t *testing.T) {
	const (
		calling  = "package p|func work() {|add(1)|}|func add(n int) {|total += n|}"
		checking = "package p|func work() {|labels := []string{}|check(labels)|}|func check(v []string) {|report(%s)|}"
		escaping = "3:11: []string{} escapes to heap in work:|3:11:   flow: {heap} ← labels:|3:11:     from check(labels) (call parameter) at ./p.go:4:6|" +
			"6:12: parameter v leaks to {heap} for check with derefs=0:|6:12:     from v (interface-converted) at ./p.go:7:8"
	)
	for name, c := range map[string]struct {
		codes, said   [2]string
		before, after stacks
		want, reverse string
	}{
		"a line that moved": {
			codes:  [2]string{"package p|func work() {|a()|b()|}", "package p|// New.|func (*T) x() {}|func work() {|\ta()|\tb()|}"},
			before: stacks{"3": 50, "example.com/lib/v5.Sort[int] 4": 20}, after: stacks{"5": 50, "example.com/lib/v5.Sort[int] 6": 70},
			want: "p.work +50.0 ns | └ p.go:6 +50.0 ns b() → lib.Sort", reverse: "p.work -50.0 ns | └ p.go:4 -50.0 ns b() → lib.Sort",
		},
		"a line that became two": {
			codes:  [2]string{"package p|func (*T) run() {|a()|b()|}", "package p|func (*T) run() {|x()|y()|b()|}"},
			before: stacks{"3": 30, "4": 50}, after: stacks{"3": 20, "4": 60, "5": 50},
			want: "p.(*T).run +50.0 ns | └ p.go:4* +50.0 ns y()", reverse: "p.(*T).run -50.0 ns | └ old p.go:4* -50.0 ns y()",
		},
		"a fixture while the timer is stopped": {
			codes:  [2]string{"package p; import \"testing\"|func Benchmark() {|b.StopTimer()|fixture()|b.StartTimer()|work()|}", ""},
			before: stacks{"lib.New 4": 10, "6": 50}, after: stacks{"lib.New 4": 90, "6": 50},
		},
		"a timer of the product's": {
			codes: [2]string{"package p|func serve() {|read()|c.ResetTimer()|}"}, before: stacks{"3": 50}, after: stacks{"3": 90},
			want: "p.serve +40.0 ns | └ p.go:3 +40.0 ns read()", reverse: "p.serve -40.0 ns | └ p.go:3 -40.0 ns read()",
		},
		"the collector": {
			codes: [2]string{calling}, before: stacks{"3": 50}, after: stacks{"3": 50, "runtime.scanobject runtime.gcBgMarkWorker": 40},
			want: elsewhere + " +40.0 ns", reverse: elsewhere + " -40.0 ns",
		},
		"a call": {
			codes: [2]string{calling}, said: [2]string{"3:4: inlining call to add", "5:6: cannot inline add: function too complex: cost 90 exceeds budget 80"},
			before: stacks{"6 3": 30}, after: stacks{"6 3": 30, "5 3": 60},
			want:    "p.go:3 +60.0 ns p.add is no longer inlined; p.go:5: function too complex: cost 90 exceeds budget 80 | p.add +60.0 ns | └ p.go:5 +60.0 ns func add(n int) {",
			reverse: "p.go:3 -60.0 ns p.add is now inlined; old p.go:5: function too complex: cost 90 exceeds budget 80 | p.add -60.0 ns | └ p.go:5 -60.0 ns func add(n int) {",
		},
		"a call that costs nothing": {
			codes: [2]string{calling}, said: [2]string{"3:4: inlining call to add", ""}, before: stacks{"6 3": 30, "2": 30}, after: stacks{"6 3": 30, "2": 90},
			want: "p.work +60.0 ns | └ p.go:2 +60.0 ns func work() {", reverse: "p.work -60.0 ns | └ p.go:2 -60.0 ns func work() {",
		},
		"an escape": {
			codes: [2]string{fmt.Sprintf(checking, "len(v)"), fmt.Sprintf(checking, "v")}, said: [2]string{"", escaping},
			before: stacks{"4": 30}, after: stacks{"4": 30, "runtime.mallocgc runtime.newobject 3": 60},
			want:    "p.go:3 +60.0 ns []string{} now escapes to the heap, because of p.check at p.go:7*: report(v) | p.work +60.0 ns | └ p.go:3 +60.0 ns labels := []string{} → runtime.newobject",
			reverse: "p.go:3 -60.0 ns []string{} no longer escapes to the heap; it did because of p.check at old p.go:7*: report(v) | p.work -60.0 ns | └ p.go:3 -60.0 ns labels := []string{} → runtime.newobject",
		},
		"an allocation that is new": {
			codes: [2]string{"package p|func work() {|a()|}", "package p|func work() {|kept = new(T)|a()|}"}, said: [2]string{"", "3:11: new(T) escapes to heap:"},
			before: stacks{"3": 30}, after: stacks{"4": 30, "runtime.newobject 3": 60},
			want:    "p.go:3* +60.0 ns new(T) now escapes to the heap | p.work +60.0 ns | └ p.go:3* +60.0 ns kept = new(T) → runtime.newobject",
			reverse: "p.work -60.0 ns | └ old p.go:3* -60.0 ns kept = new(T) → runtime.newobject",
		},
		"a lesser change, and a check in a line that no longer runs": {
			codes: [2]string{"package p|func sum() {|a()|b()|n += s[i]|}"}, said: [2]string{"5:7: Found IsInBounds", ""},
			before: stacks{"3": 4000, "4": 4000, "5": 3000}, after: stacks{"3": 4000, "4": 3600},
			want: "p.sum -3.40 µs | └ p.go:5 -3.00 µs n += s[i]", reverse: "p.sum +3.40 µs | └ p.go:5 +3.00 µs n += s[i]",
		},
		"a loss within a gain": {
			codes: [2]string{"package p|func sum() {|a()|n += s[i]|}"}, said: [2]string{"", "4:7: Found IsInBounds"},
			before: stacks{"3": 200, "4": 40}, after: stacks{"3": 20, "4": 100},
			want:    "p.sum -120 ns | └ p.go:3 -180 ns a() | └ p.go:4 +60.0 ns n += s[i]",
			reverse: "p.sum +120 ns | └ p.go:3 +180 ns a() | └ p.go:4 -60.0 ns n += s[i]",
		},
		"a bounds check": {
			codes: [2]string{"package p|func sum() {|n += s[i]|}"}, said: [2]string{"", "3:7: Found IsInBounds"}, before: stacks{"3": 40}, after: stacks{"3": 70},
			want:    "p.go:3 +30.0 ns a new bounds check in n += s[i] | p.sum +30.0 ns | └ p.go:3 +30.0 ns n += s[i]",
			reverse: "p.go:3 -30.0 ns a bounds check is gone from n += s[i] | p.sum -30.0 ns | └ p.go:3 -30.0 ns n += s[i]",
		},
	} {
		c.codes[1] = cmp.Or(c.codes[1], c.codes[0])
		m := sides(t, c.codes, c.before, c.after)
		m.said = c.said
		if got := rowsOf(m.explain(t)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
		for _, pair := range [][]string{m.dirs[:], m.said[:]} {
			slices.Reverse(pair)
		}
		slices.Reverse(m.stacks[:])
		if got := rowsOf(m.explain(t)); got != c.reverse {
			t.Errorf("%s, reversed:\n got %s\nwant %s", name, got, c.reverse)
		}
	}
}

func TestNoiseIsNamedAtMostOnceInTwentyAndARealChangeMostly(t *testing.T) {
	const runs = 100
	code, usual := "package p", stacks{}
	for i, cost := range []float64{30, 20, 15, 10, 8, 5, 4, 3, 2, 1, 1, 1} {
		code, usual[fmt.Sprint(i+2)] = code+fmt.Sprintf("|func f%d() {}", i), cost
	}
	slower := maps.Clone(usual)
	slower["5"] += 20
	same, changed := sides(t, [2]string{code, code}, usual, usual), sides(t, [2]string{code, code}, usual, slower)
	same.random, changed.random = rand.New(rand.NewPCG(2, 4)), rand.New(rand.NewPCG(2, 5))
	named, right := 0, 0
	for range runs {
		if d := same.explain(t); len(d.Functions) > 0 {
			named++
		} else if !strings.HasPrefix(d.Summary(), "nothing could be placed") {
			t.Error(d.Summary())
		}
		if d := changed.explain(t); len(d.Functions) > 0 && d.Functions[0].Function == "p.f3" {
			right++
		}
	}
	if t.Logf("of %d runs, %d name noise and %d the cause", runs, named, right); named > runs/20 || right < runs*19/20 {
		t.Fail()
	}
}

func TestEachSidesProfileLeadsToItsOwnSource(t *testing.T) {
	codes := [2]string{"package p|func work() { before() }", "package p|func work() { after() }"}
	m := sides(t, codes, stacks{"2": 50}, stacks{"2": 100})
	d := m.explain(t)
	if filepath.Base(d.FlameGraph) != "A-x_y.cpu.html" || !strings.Contains(d.Summary(), "account for 100%") {
		t.Errorf("%s: %s", d.FlameGraph, d.Summary())
	}
	for side, path := range []string{d.OldProfile, d.NewProfile} {
		data, _ := os.ReadFile(path)
		p, err := profile.ParseData(data)
		if err != nil || os.RemoveAll(m.dirs[side]) != nil {
			t.Fatal(err)
		}
		if text, _ := os.ReadFile(p.Function[0].Filename); string(text) != strings.ReplaceAll(codes[side], "|", "\n") {
			t.Errorf("%s has %q", p.Function[0].Filename, text)
		}
	}
}
