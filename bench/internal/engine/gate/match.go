package gate

import (
	"slices"

	"example.com/gridlab/bench/internal/engine/results"
)

// match pairs the benchmarks of two files, in the order of the first. Names that do
// not match as they stand may match without a GOMAXPROCS suffix or a package, but
// only where that is unambiguous: in size-1024, the number is not a suffix.
func (d *Diff) match(before, after []*results.Benchmark) (pairs [][2]*results.Benchmark) {
	partner := map[*results.Benchmark]*results.Benchmark{}
	const suffixNote, packageNote = "the GOMAXPROCS suffixes differ, and were ignored", "the pkg lines differ, and were ignored"
	for _, anyPackage := range []bool{false, true} {
		for _, strip := range [][2]bool{{false, false}, {false, true}, {true, false}, {true, true}} {
			olds, news := uniquely(before, strip[0], anyPackage), uniquely(after, strip[1], anyPackage)
			for key, a := range olds {
				b := news[key]
				// The sides of one run have the same suffixes and packages, so nothing is guessed.
				if a == nil || b == nil || partner[a] != nil || partner[b] != nil || d.Paired && (a.Name != b.Name || a.Package != b.Package) {
					continue
				}
				partner[a], partner[b] = b, a
				for note, applies := range map[string]bool{suffixNote: a.Name != b.Name, packageNote: a.Package != b.Package} {
					if applies && !slices.Contains(d.Notes, note) {
						d.Notes = append(d.Notes, note)
					}
				}
			}
		}
	}
	slices.Sort(d.Notes)
	for _, a := range before {
		if partner[a] == nil {
			d.OnlyOld = append(d.OnlyOld, a.Name)
		} else {
			pairs = append(pairs, [2]*results.Benchmark{a, partner[a]})
		}
	}
	for _, b := range after {
		if partner[b] == nil {
			d.OnlyNew = append(d.OnlyNew, b.Name)
		}
	}
	return pairs
}

// uniquely indexes benchmarks by package and name. A key that several share is nil.
func uniquely(benchmarks []*results.Benchmark, stripSuffix, anyPackage bool) map[[2]string]*results.Benchmark {
	index := make(map[[2]string]*results.Benchmark, len(benchmarks))
	for _, b := range benchmarks {
		key := [2]string{b.Package, b.Name}
		if anyPackage {
			key[0] = ""
		}
		if stripSuffix {
			// With -cpu 1,2 the name without a suffix is a benchmark of its own.
			key[1] = results.WithoutProcs(b.Name)
			if key[1] == b.Name {
				continue
			}
		}
		if _, taken := index[key]; taken {
			b = nil
		}
		index[key] = b
	}
	return index
}
