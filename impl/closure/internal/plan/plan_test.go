package plan

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/gridlab/impl/closure/internal/hull"
	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/finite"
)

var (
	knight  = job.Rule{P: 1, Q: 2, Threshold: 4}
	classic = job.Rule{P: 0, Q: 1, Threshold: 2}
	strict  = job.Rule{P: 1, Q: 2, Threshold: 5}
	doubled = job.Rule{P: 2, Q: 4, Threshold: 4}
	zebra   = job.Rule{P: 2, Q: 3, Threshold: 4}
)

// jobOf has so many seeds, of which the first two are opposite corners of their bounds.
func jobOf(rule job.Rule, width, height, count int) *job.Job {
	const margin = 100
	random, seeds := rand.New(rand.NewPCG(1, 2)), []grid.Point{{X: margin, Y: margin}, {X: margin + width - 1, Y: margin + height - 1}}
	for len(seeds) < count {
		seeds = append(seeds, grid.Point{X: margin + random.IntN(width), Y: margin + random.IntN(height)})
	}
	return &job.Job{Rule: rule, MemoryLimit: 1 << 29, Seeds: seeds, Outline: hull.Survey(seeds)}
}

func onA(side int, wraps bool, j *job.Job) *job.Job {
	j.Board = finite.Board{Width: side, Height: side, Wrap: wraps}
	return j
}

func describe(steps []Step) string {
	var words []string
	for _, s := range steps {
		word := strings.Fields("window band tiles table array lattices unbounded board-windows board-array board-map")[s.Method]
		if s.Most > 0 && s.Most < math.MaxInt64 {
			word += fmt.Sprint(":", s.Most)
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestEachKindOfInputGetsItsSteps(t *testing.T) {
	for name, c := range map[string]struct {
		job  *job.Job
		want string
	}{
		"a small patch":                    {jobOf(knight, 30, 30, 100), "window"},
		"a patch whose hull is too wide":   {jobOf(knight, 60, 60, 400), "tiles array"},
		"a flat band":                      {jobOf(knight, 600, 4, 1000), "band array"},
		"an upright band":                  {jobOf(knight, 4, 600, 1000), "band array"},
		"a band too sparse to grow":        {jobOf(knight, 600, 4, 500), "tiles array"},
		"a band too thick":                 {jobOf(knight, 600, 101, 1000), "tiles array"},
		"a band too large to sweep":        {jobOf(knight, 20_000, 4, 30_000), "tiles array"},
		"the classic rule on a band":       {jobOf(classic, 600, 4, 1000), "tiles array"},
		"the classic rule in a window":     {jobOf(classic, 50, 50, 25), "window"},
		"the classic rule with few seeds":  {jobOf(classic, 10, 10, 24), "array"},
		"a field under another short leap": {jobOf(strict, 300, 300, 9000), "tiles"},
		"a thin field":                     {jobOf(job.Rule{P: 0, Q: 1, Threshold: 3}, 3000, 10, 9000), "array"},
		"sparse seeds under a short leap":  {jobOf(strict, 900, 900, 100), "tiles array"},
		"too few of those for tiles":       {jobOf(job.Rule{P: 0, Q: 1, Threshold: 3}, 898, 898, 63), "table:900 array"},
		"a long leap":                      {jobOf(zebra, 100, 100, 1000), "array"},
		"seeds far apart":                  {jobOf(zebra, 1<<28, 1<<28, 1000), "table"},
		"a stretched knight":               {jobOf(doubled, 300, 300, 320), "lattices:1 array:20800 lattices:10 array"},
		"few seeds of a stretched knight":  {jobOf(doubled, 60, 60, 64), "array:10560 lattices:2 array"},
		"sparse ones":                      {jobOf(doubled, 1<<20, 1<<20, 320), "table:20800 lattices:10 table"},
		"a closure clear of the edges":     {onA(1000, true, jobOf(knight, 50, 50, 500)), "unbounded"},
		"one that may grow without end":    {onA(1000, false, jobOf(job.Rule{P: 1, Q: 2, Threshold: 3}, 50, 50, 500)), "board-array"},
		"dense seeds on a board":           {onA(400, false, jobOf(knight, 300, 300, 9000)), "board-windows"},
		"sparse seeds on a board":          {onA(400, false, jobOf(knight, 300, 300, 900)), "board-array"},
		"a vast board":                     {onA(1<<20, false, jobOf(job.Rule{P: 2, Q: 3, Threshold: 3}, 50, 50, 500)), "board-map"},
	} {
		if got := describe(Append(nil, c.job)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestEveryPlanEndsAndFitsItsMemory(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	size := func(bits int) int { return 1 + random.IntN(1<<random.IntN(bits)) }
	for range 3000 {
		rule := []job.Rule{knight, classic, strict, doubled, zebra, {P: 1, Q: 3, Threshold: 4}, {P: 0, Q: 3, Threshold: 2}}[random.IntN(7)]
		j := jobOf(rule, size(22), size(22), size(12))
		j.MemoryLimit = int64(size(30))
		steps := Append(nil, j)
		last, fits := steps[len(steps)-1], j.Box().Fits(j.MaxAllocation())
		ends := last.Most == math.MaxInt64 || last.Method == Window || last.Method == Tiles && last.Patience == 0
		// Tiles give up only for an array that fits.
		reachesArray := slices.ContainsFunc(steps, func(s Step) bool { return s.Method == Array }) && (steps[0].Patience == 0 || TilesGiveUp(j, 1<<40, 1<<41))
		if !ends || len(steps) > MostSteps || reachesArray && !fits {
			t.Fatalf("%d seeds in %v under %v, within %d bytes: %s", len(j.Seeds), j.Box(), rule, j.MemoryLimit, describe(steps))
		}
	}
}

func TestTilesGiveUpOnlyForAnArrayThatWouldBeQuicker(t *testing.T) {
	compact, spread := jobOf(knight, 300, 300, 1000), jobOf(knight, 3000, 3000, 1000)
	for name, c := range map[string]struct {
		job         *job.Job
		cells, cost int64
		want        bool
	}{
		"slow tiles": {compact, 10_000, 28_000, true}, "quick ones": {compact, 40_000, 28_000, false},
		"hardly any growth": {compact, 3000, 28_000, false}, "a box far larger than the closure": {spread, 10_000, 28_000, false},
	} {
		if got := TilesGiveUp(c.job, c.cells, c.cost); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
