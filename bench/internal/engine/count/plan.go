package count

import (
	"cmp"
	"math"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
)

const (
	// A counted run has this part of the iterations of go test. Counters make it about ten times as slow.
	partBeside, partAlone = 400, 100
	// fewestIterations has a loop over b.N set up twice, as it is for any more.
	fewestIterations = 2
)

// plansOf returns those of the packages of some rows. The variants of a benchmark get one number of iterations, so that
// they meet the same inputs and leave the same state, unless that would be far too few for a quick one.
func plansOf(rows []Row, partOf func(records.Name) int) map[*gotest.Package]plan {
	const farFewer = 16
	plans, rowOf := map[*gotest.Package]plan{}, map[*gotest.Benchmark]records.Name{}
	for _, row := range rows {
		for _, b := range row.Benchmarks {
			plans[b.Package], rowOf[b] = plan{}, row.Benchmarks[0].Row
		}
	}
	// Those that are in no row still run before the others.
	variants := map[records.Name][]*gotest.Benchmark{}
	for p := range plans {
		for _, b := range p.Benchmarks {
			if name := cmp.Or(rowOf[b], b.Row); b.Runs() {
				variants[name] = append(variants[name], b)
			}
		}
	}
	for row, alike := range variants {
		part := partOf(row)
		for _, b := range alike {
			own, p, name := iterationsOf(b, part), plans[b.Package], b.WithoutProcs()
			for _, other := range alike {
				if n := iterationsOf(other, part); n*farFewer >= own {
					p[name] = min(cmp.Or(p[name], n), n)
				}
			}
		}
	}
	return plans
}

// iterationsOf returns a part of those that go test would take. It is a power of two, so that most runs choose the same.
func iterationsOf(b *gotest.Benchmark, part int) int {
	full := b.Package.Tree.Flags.FullLength()
	fitting := float64(cmp.Or(full.Duration, time.Second)) / float64(part) / b.Discovered().Cost()
	if full.Count > 0 {
		fitting = min(fitting, float64(full.Count))
	}
	return max(1<<max(math.Ilogb(fitting), 0), fewestIterations)
}
