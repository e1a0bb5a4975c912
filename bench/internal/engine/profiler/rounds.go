package profiler

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/engine/subject"
)

// rounds is paired profiles of two sides.
type rounds struct {
	sources    [2]*source
	recordings [2][]*recording
	alignments map[string]*alignment
}

func (r *rounds) add(profiles [2]subject.Profile) error {
	for side, recorded := range profiles {
		if r.sources[side] == nil {
			r.sources[side] = newSource(recorded.Code)
		}
		parsed, err := parse(recorded, r.sources[side])
		if err != nil {
			return err
		}
		r.recordings[side] = append(r.recordings[side], parsed)
	}
	return nil
}

func (r *rounds) count() int { return len(r.recordings[newSide]) }

func (r *rounds) siteOf(side int, p place) *site {
	if r.alignments[p.name] == nil {
		var sides [2]*function
		sides[side], sides[1-side] = p.function, r.sources[1-side].counterpart(p.function)
		r.alignments[p.name] = align(sides)
	}
	a := r.alignments[p.name]
	if a.sides[side] == nil {
		// Its file was met only after the other side's.
		a.sides[side] = p.function
	}
	return a.at(side, p.line)
}

// Cost is what some code costs an operation on each side, as the mean of the rounds.
type Cost struct {
	Old float64 `json:"old"`
	New float64 `json:"new"`
	// Low and High bound New-Old with 95% confidence.
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	p    float64
}

func (c Cost) change() float64 { return c.New - c.Old }

func bySize(a, b Cost) int { return cmp.Compare(math.Abs(b.change()), math.Abs(a.change())) }

// costOf takes the samples for which counts is true.
func (r *rounds) costOf(counts func(side int, s sample) bool) Cost {
	var values [2][]float64
	var means [2]float64
	leastVariance := 0.0
	for side, recordings := range r.recordings {
		for _, recording := range recordings {
			sum, total := 0.0, 0.0
			for _, s := range recording.samples {
				if total += s.cost; counts(side, s) {
					sum += s.cost
				}
			}
			// Each tick falls on this code or on other code, by chance.
			if values[side] = append(values[side], sum); sum > 0 {
				leastVariance += sum * recording.tick * (1 - sum/total) / float64(len(recordings))
			}
		}
		means[side] = stat.Mean(values[side], nil)
	}
	d := stats.Subtract(values[newSide], values[oldSide], leastVariance)
	return Cost{means[oldSide], means[newSide], d.Low, d.High, d.P}
}

func (r *rounds) total() Cost { return r.costOf(func(int, sample) bool { return true }) }

// looks are the numbers of rounds after which it may stop. Each is one more chance of a false row.
var looks = []int{6, 12}

// least returns the smallest change that could matter.
func (r *rounds) least() float64 {
	const ofOperation = 0.01
	total := r.total()
	return ofOperation * max(total.Old, total.New)
}

// significant returns those of one family's rows that noise does not explain, the largest first. All that
// cost enough on a side had a chance to pass, so Bonferroni's correction counts those.
func significant[Row costly](rows []Row, least float64) []Row {
	rows = slices.DeleteFunc(rows, func(row Row) bool { return max(row.cost().Old, row.cost().New) < least })
	level := stats.Alpha / float64(len(looks)*max(len(rows), 1))
	rows = slices.DeleteFunc(rows, func(row Row) bool { return row.cost().p > level || math.Abs(row.cost().change()) < least })
	slices.SortStableFunc(rows, func(a, b Row) int { return bySize(a.cost(), b.cost()) })
	return rows
}

// weighty keeps the first few rows that are surely a fair part of a larger change. Lesser ones would
// come and go from run to run.
func weighty[Row costly](rows []Row, beside Cost, most int) []Row {
	const fairPart = 0.2
	rows = slices.DeleteFunc(rows, func(row Row) bool {
		return row.cost() != beside && min(math.Abs(row.cost().Low), math.Abs(row.cost().High)) < fairPart*math.Abs(beside.change())
	})
	return rows[:min(len(rows), most)]
}

type costly interface{ cost() Cost }

func (c Cost) cost() Cost { return c }
