package catalog

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/schedule"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/worker"
	"example.com/gridlab/bench/internal/sys/scratch"
)

// Lineup turns chosen benchmarks into the engine's subjects. It keeps their inputs in a
// temporary folder until it is closed.
type Lineup struct {
	groups  []Group
	timing  subject.Timing
	scratch *scratch.Dir
	// trials are shared by the cases of a contender, and their file by the contenders of a problem.
	trials     map[worker.Task]*worker.Trials
	trialFiles map[string]func() (string, error)
}

// NewLineup makes the temporary folder. No case is built until a subject is checked.
func NewLineup(groups []Group, timing subject.Timing) (*Lineup, error) {
	dir, err := scratch.New()
	return &Lineup{groups, timing, dir, map[worker.Task]*worker.Trials{}, map[string]func() (string, error){}}, err
}

// Close removes the inputs.
func (l *Lineup) Close() { l.scratch.Remove() }

// largeItems is the most cells or queries of a case that is not large.
const largeItems = 2 * suite.UsualSize * suite.UsualSize

// Operations returns a run with a row for each case. A count of 0 asks for the default rounds.
func (l *Lineup) Operations(count int, executable string, folder *records.Folder) schedule.Operations {
	o := schedule.Operations{Folders: []*records.Folder{folder}, Deciding: map[*schedule.OperationRow]bool{}}
	o.Rounds, o.Random = cmp.Or(count, schedule.DefaultRounds), rand.New(rand.NewPCG(rand.Uint64(), 0))
	run := folder.Run
	run.Rounds, run.Benchtime, run.Ideas = o.Rounds, l.timing.Benchtime.String(), map[string]string{}
	for _, group := range l.groups {
		load, row := l.loader(group), &schedule.OperationRow{Title: group.Problem.Name}
		for _, contender := range group.Contenders {
			run.Ideas[contender.Name] = contender.Idea
			row.Cells = append(row.Cells, &schedule.OperationCell{Subject: l.subject(group, contender, executable, load), Folder: folder})
		}
		o.Rows, o.Deciding[row] = append(o.Rows, row), count == 0 && !l.isSideCase(group)
	}
	o.Controls = l.controls(o.Rows)
	return o
}

// isSideCase reports whether the same case is also in the run at the usual size.
func (l *Lineup) isSideCase(g Group) bool {
	return g.Case.N != suite.UsualSize && slices.ContainsFunc(l.groups, func(other Group) bool {
		return other.Problem.Name == g.Problem.Name && other.Case.Name == g.Case.Name && other.Case.N == suite.UsualSize
	})
}

// controls gives each problem one control: its last contender that runs, on the first
// case that is nearest the usual size.
func (l *Lineup) controls(rows []*schedule.OperationRow) (controls [][]*schedule.OperationCell) {
	distance := func(i int) float64 { return math.Abs(math.Log(float64(l.groups[i].Case.N) / suite.UsualSize)) }
	order := make([]int, len(rows))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
	place := map[string]int{}
	for _, i := range order {
		problem := l.groups[i].Problem.Name
		if _, seen := place[problem]; !seen {
			place[problem], controls = len(controls), append(controls, nil)
		}
		for _, cell := range slices.Backward(rows[i].Cells) {
			controls[place[problem]] = append(controls[place[problem]], cell)
		}
	}
	return controls
}

// Subjects returns the benchmarks as one executable has them.
func (l *Lineup) Subjects(executable string) (all []subject.Profiled) {
	for _, group := range l.groups {
		load := l.loader(group)
		for _, contender := range group.Contenders {
			all = append(all, l.subject(group, contender, executable, load))
		}
	}
	return all
}

func (l *Lineup) subject(group Group, contender suite.Contender, executable string, load func() (worker.Input, error)) *worker.Subject {
	threads := 1
	if group.Case.Threaded {
		threads = runtime.GOMAXPROCS(0)
	}
	if slices.Contains(group.Case.TooSlow, contender.Name) {
		load = func() (worker.Input, error) {
			return worker.Input{}, &subject.Dropped{Status: records.Skipped, Reason: suite.TooSlowReason}
		}
	}
	task := worker.Task{Problem: group.Problem.Name, Contender: contender.Name}
	return &worker.Subject{
		Executable: executable, Package: group.Problem.Package, Benchmark: group.Problem.Benchmark(group.Case, contender.Name),
		Task: task, Threads: threads, Timing: l.timing, Load: load, Trials: l.trialsOf(group, task),
	}
}

// trialsOf returns nil for a problem without trials.
func (l *Lineup) trialsOf(group Group, task worker.Task) *worker.Trials {
	if group.Problem.Trials == nil || l.trials[task] != nil {
		return l.trials[task]
	}
	if l.trialFiles[task.Problem] == nil {
		l.trialFiles[task.Problem] = sync.OnceValues(func() (string, error) {
			var encoded bytes.Buffer
			trials, err := group.Problem.BuildTrials()
			path := filepath.Join(l.scratch.Path, task.Problem+".trials")
			return path, cmp.Or(err, worker.WriteTrials(&encoded, trials), os.WriteFile(path, encoded.Bytes(), 0o666))
		})
	}
	l.trials[task] = &worker.Trials{Load: l.trialFiles[task.Problem]}
	return l.trials[task]
}

// loader builds a case into a file once, for all its contenders.
func (l *Lineup) loader(group Group) func() (worker.Input, error) {
	return sync.OnceValues(func() (worker.Input, error) {
		instance, err := group.Case.Build()
		if err != nil {
			return worker.Input{}, fmt.Errorf("case %s: %w", group.Case.Name, err)
		}
		file, err := os.CreateTemp(l.scratch.Path, "input")
		if err != nil {
			return worker.Input{}, err
		}
		input := worker.Input{File: file.Name(), Want: instance.Want, Items: instance.Items, Item: group.Problem.Item, Timeout: 20 * time.Second}
		if instance.Items > largeItems {
			input.Large, input.Timeout = true, 5*time.Minute
		}
		_, err = file.Write(instance.Input)
		return input, cmp.Or(err, file.Close())
	})
}
