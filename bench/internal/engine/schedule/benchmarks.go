package schedule

import (
	"cmp"
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/schedule/shortcut"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/sys/proc"
	"example.com/gridlab/bench/internal/sys/progress"
)

// Effort is how much the user wants spent on their benchmarks.
type Effort struct {
	// For is the most time for the short samples of one benchmark on two sides. If it is 0,
	// that depends on their number.
	For    time.Duration
	Method shortcut.Method
	// Rounds, if set, is taken in full, however long that takes.
	Rounds int
	Budget Budget
}

// Unless the user says otherwise, the benchmarks share suiteTime, and each gets from
// leastTime to mostTime of it.
const (
	leastTime, mostTime = 2 * time.Second, 10 * time.Second
	suiteTime           = 115 * time.Second
	// fullLengthFactor is how many times as long a benchmark gets if its samples cannot be short.
	fullLengthFactor = 3
	// leastFullTime has room for six rounds of those.
	leastFullTime = 15 * time.Second
	// suspectFactor is how many times as long again a suspect may get, however large the suite.
	suspectFactor = 6
)

// Benchmarks is a plan that is being made for a user's benchmarks.
type Benchmarks struct {
	Plan
	effort Effort
	goal   Goal
	suite  *shortcut.Suite
	// each is the time for the short samples of two cells.
	each time.Duration
	// matches are indexed as the plan's heats are.
	matches  map[int]*shortcut.Match
	entrants map[*shortcut.Match][]*Entrant
}

// Cell is a benchmark as one variant has it, and where its samples go.
type Cell struct {
	Benchmark *gotest.Benchmark
	Folder    *records.Folder
}

// NewBenchmarks starts the plan for a table of so many cells.
func NewBenchmarks(effort Effort, goal Goal, cells int, meter *progress.Meter) *Benchmarks {
	// Each round costs a link, so they are not too short.
	const usualRound, fewest, most = 300 * time.Millisecond, 10, 100
	// The rest of a round goes to starting the processes of two short samples.
	const timedShare = 0.85
	goal.units = benchfmt.UnitMetadataMap{}
	b := &Benchmarks{effort: effort, goal: goal, matches: map[int]*shortcut.Match{}, entrants: map[*shortcut.Match][]*Entrant{}}
	b.each = cmp.Or(effort.For, min(max(suiteTime/time.Duration(max(cells/2, 1)), leastTime), mostTime))
	b.Rounds = cmp.Or(effort.Rounds, min(max(int(b.each/usualRound), fewest), most))
	b.suite = shortcut.NewSuite(effort.Method, time.Duration(timedShare*float64(b.each)/float64(2*b.Rounds)), meter)
	b.Random, b.Prepare, b.Review = rand.New(rand.NewPCG(rand.Uint64(), 0)), b.suite.BeginRound, b.review
	b.Budget, b.Estimate, b.Cores = effort.Budget, b.estimate, proc.Cores()
	b.IsChecked = func(heat int) bool { return b.matches[heat].IsChecked() }
	b.Decided = func(samples [][]records.Sample) bool {
		return len(samples) < 2 && !goal.Ranking || effort.Rounds == 0 && b.goal.reached(samples)
	}
	if goal.Gate.Thresholds.IsSet() && effort.Rounds == 0 {
		b.Confirm = &b.goal
	}
	if goal.Ranking {
		b.Controls = make([][]*Entrant, 1)
	}
	return b
}

// AddColumn adds a folder, with what Unit lines say of it. Benchmarks that have failed or
// skipped already are in the run only so that it records them.
func (b *Benchmarks) AddColumn(folder *records.Folder, units benchfmt.UnitMetadataMap, troubled []*gotest.Benchmark) error {
	maps.Copy(b.goal.units, units)
	b.Folders = append(b.Folders, folder)
	for _, benchmark := range troubled {
		b.Heats = append(b.Heats, Heat{Entrants: []*Entrant{{Subject: b.suite.Add(benchmark).Members[0], Folder: folder}}})
	}
	return folder.Declare(units)
}

// AddRow sets cells against each other.
func (b *Benchmarks) AddRow(cells []Cell) *shortcut.Match {
	var benchmarks []*gotest.Benchmark
	for _, c := range cells {
		benchmarks = append(benchmarks, c.Benchmark)
	}
	m, heat := b.suite.Add(benchmarks...), Heat{Title: strings.TrimPrefix(benchmarks[0].Function(), "Benchmark")}
	for i, c := range cells {
		c.Folder.Run.Methods = append(c.Folder.Run.Methods, &m.Members[i].Method)
		heat.Entrants = append(heat.Entrants, &Entrant{Subject: m.Members[i], Folder: c.Folder})
	}
	heat.Pace = func() Pace {
		pairing, turns, short := m.Plan()
		budget := b.budget(short, m.HasBenchtime())
		further := suspectFactor * max(budget, cmp.Or(b.effort.For, mostTime))
		columns := time.Duration(max(len(cells), 2))
		return Pace{Pairing: pairing, Beside: m.AllowsNeighbours(), Turns: turns, Budget: budget * columns / 2, Further: further * columns / 2}
	}
	if b.goal.comparisons += (len(cells) - 1) * max(b.goal.Shards, 1); b.goal.Ranking && len(cells) > 1 {
		// Any of them may turn out the fastest, so every pair counts.
		b.goal.comparisons += (len(cells) - 1) * (len(cells) - 2) / 2
		b.Controls[0] = append(b.Controls[0], heat.Entrants...)
	}
	b.matches[len(b.Heats)], b.entrants[m], b.Heats = m, heat.Entrants, append(b.Heats, heat)
	return m
}

// Samples returns those of each cell of a row, once the plan has run. One that was dropped has none.
func (b *Benchmarks) Samples(m *shortcut.Match) (samples [][]records.Sample) {
	for _, e := range b.entrants[m] {
		if samples = append(samples, nil); e.status == "" {
			samples[len(samples)-1] = e.samples
		}
	}
	return samples
}

// AddBystanders takes all the benchmarks of a column, after its rows. Those that are in none still
// run before others, so they get a pilot, which shows whether they may run beside another side.
func (b *Benchmarks) AddBystanders(benchmarks []*gotest.Benchmark) {
	precedes := map[*gotest.Package]bool{}
	for _, benchmark := range slices.Backward(benchmarks) {
		if b.suite.Has(benchmark) {
			precedes[benchmark.Package] = true
		} else if precedes[benchmark.Package] && benchmark.Runs() {
			entrant := &Entrant{Subject: b.suite.Add(benchmark).Members[0]}
			b.Heats = append(b.Heats, Heat{Title: strings.TrimPrefix(benchmark.Function(), "Benchmark"), Entrants: []*Entrant{entrant}})
		}
	}
}

// budget returns the time for two cells, or 0 for no limit.
func (b *Benchmarks) budget(short, hasBenchtime bool) time.Duration {
	switch {
	case b.effort.Rounds > 0:
		return 0
	case short:
		return b.each
	case hasBenchtime:
		return cmp.Or(b.effort.For, mostTime)
	case b.effort.For > 0:
		return fullLengthFactor * b.effort.For
	}
	return max(fullLengthFactor*b.each, leastFullTime)
}

// estimate takes the review to be one witness.
func (b *Benchmarks) estimate(heat int) Estimate {
	m := b.matches[heat]
	if m == nil {
		return Estimate{}
	}
	// go test takes about half as long again as its benchtime.
	cells := time.Duration(len(m.Members))
	fullRound := m.Members[0].FullLength().Duration * cells * 3 / 2
	if b.effort.Method == shortcut.Plain {
		return Estimate{Rounds: fullRound * time.Duration(cmp.Or(b.effort.Rounds, setUpRounds))}
	}
	return Estimate{Rounds: b.each * cells / 2, Review: fullRound}
}

func (b *Benchmarks) review(ctx context.Context, samples map[int][][]records.Sample) (again []int, err error) {
	var matches []*shortcut.Match
	heats := map[*shortcut.Match]int{}
	for _, heat := range slices.Sorted(maps.Keys(samples)) {
		if m := b.matches[heat]; m != nil {
			heats[m], m.Samples, matches = heat, samples[heat], append(matches, m)
			m.Fresh = slices.ContainsFunc(slices.Concat(m.Samples...), func(s records.Sample) bool { return s.Round > b.Rounds })
		}
	}
	rejected, err := b.suite.Review(ctx, matches)
	for _, m := range rejected {
		again = append(again, heats[m])
	}
	return again, err
}
