package engine

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/schedule"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/scripted"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/progress"
)

// machine multiplies the true cost of each sample that is taken, in turn.
type machine func(random *rand.Rand) (next func() float64)

func noise(random *rand.Rand) float64 { return math.Exp(0.03 * random.NormFloat64()) }

var machines = map[string]machine{
	"steady": func(random *rand.Rand) func() float64 { return func() float64 { return noise(random) } },
	// Without shuffling, this one would make whoever runs last look slower.
	"slowing down": func(random *rand.Rand) func() float64 {
		speed := 1.0
		return func() float64 { speed *= 1.03; return speed * noise(random) }
	},
	"wandering": func(random *rand.Rand) func() float64 {
		speed := 1.0
		return func() float64 { speed *= noise(random); return speed * noise(random) }
	},
	"with outliers": func(random *rand.Rand) func() float64 {
		return func() float64 {
			if random.IntN(20) == 0 {
				return 1 + 3*random.Float64()
			}
			return noise(random)
		}
	},
}

// simulate takes subjects with these costs through rounds and a result folder, in many
// rows, and returns a file for each row.
func simulate(t *testing.T, m machine, rows int, costs ...float64) (files []*records.File) {
	random := rand.New(rand.NewPCG(1, 2))
	folder, err := records.Create(t.TempDir(), records.NewRun("simulation"))
	if err != nil {
		t.Fatal(err)
	}
	run := schedule.Operations{Folders: []*records.Folder{folder}, Rounds: 10, Random: random}
	for i := range rows {
		next, row := m(random), &schedule.OperationRow{}
		for j, cost := range costs {
			s := &scripted.Subject{Benchmark: fmt.Sprintf("BenchmarkR%d/impl=%d", i, j), Demands: subject.Needs{Threaded: true}}
			s.Time = func(int) (float64, error) { return cost * next(), nil }
			row.Cells = append(row.Cells, &schedule.OperationCell{Subject: s, Folder: folder})
		}
		run.Rows = append(run.Rows, row)
	}
	if err := run.Run(t.Context(), progress.Silent()); err != nil {
		t.Fatal(err)
	}
	whole, err := records.Load(folder.Dir, nil)
	if err != nil {
		t.Fatal(err)
	}
	for benchmarks := range slices.Chunk(whole.Benchmarks, len(costs)) {
		files = append(files, &records.File{Config: whole.Config, Benchmarks: benchmarks})
	}
	return files
}

func caseOf(t *testing.T, file *records.File) *table.Row {
	r, err := table.Rank(file, table.Scheme{Contender: "/impl"})
	if err != nil {
		t.Fatal(err)
	}
	return r.Problems[0].Cases[0]
}

const simulatedRuns = 1000

func TestIntervalsCoverTheTruth(t *testing.T) {
	t.Parallel()
	for name, m := range machines {
		covered, found := 0, 0
		for _, file := range simulate(t, m, simulatedRuns, 100, 150) {
			ratio := caseOf(t, file).Cell("1").Time().Change
			if ratio != nil && ratio.Low <= 1.5 && 1.5 <= ratio.High {
				covered++
			}
			if ratio != nil && ratio.Verdict == stats.Higher {
				found++
			}
		}
		// 95% of 1000 runs has a standard error of 7. An interval that is never wrong is too wide.
		t.Logf("%s: %d intervals held the truth, and %d runs found the difference", name, covered, found)
		if covered < 930 || covered > 985 || found < 900 {
			t.Fail()
		}
	}
}

func TestEqualContendersRarelyGetAVerdict(t *testing.T) {
	t.Parallel()
	for name, m := range machines {
		alarms := 0
		for _, file := range simulate(t, m, simulatedRuns, 100, 100, 100, 100) {
			if slices.ContainsFunc(caseOf(t, file).Cells, func(c *table.Cell) bool {
				return c.Time().Change != nil && c.Time().Change.Verdict != stats.WithinNoise
			}) {
				alarms++
			}
		}
		t.Logf("%s: %d reports of %d had a false verdict", name, alarms, simulatedRuns)
		if alarms > simulatedRuns*5/100 {
			t.Fail()
		}
	}
}
