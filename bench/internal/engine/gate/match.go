package gate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/sys/textio"
)

// namesake is the benchmarks of one file that share a package and a name. They differ in
// their configuration.
type namesake struct {
	pkg, name  string
	benchmarks []*results.Benchmark
}

func namesakes(file *results.File) (all []*namesake) {
	index := map[[2]string]*namesake{}
	for _, b := range file.Benchmarks {
		key := [2]string{b.Package, b.Name}
		if index[key] == nil {
			index[key] = &namesake{pkg: b.Package, name: b.Name}
			all = append(all, index[key])
		}
		index[key].benchmarks = append(index[key].benchmarks, b)
	}
	return all
}

// match pairs the benchmarks of the two files, in the order of the old one.
func (d *Diff) match() (pairs [][2]*results.Benchmark) {
	partner := map[*results.Benchmark]*results.Benchmark{}
	olds := namesakes(d.Old)
	named := d.matchNames(olds, namesakes(d.New))
	for _, a := range olds {
		if named[a] != nil {
			d.matchConfigs(a, named[a], partner)
		}
	}
	for _, a := range d.Old.Benchmarks {
		if partner[a] == nil {
			d.OnlyOld, d.Missed.Old = append(d.OnlyOld, d.title(a)), d.Missed.Old+1
		} else {
			pairs = append(pairs, [2]*results.Benchmark{a, partner[a]})
		}
	}
	for _, b := range d.New.Benchmarks {
		if partner[b] == nil {
			d.OnlyNew, d.Missed.New = append(d.OnlyNew, d.title(b)), d.Missed.New+1
		}
	}
	return pairs
}

// matchNames lets names that do not match as they stand match without a GOMAXPROCS suffix
// or a package, but only where that is unambiguous: in size-1024, the number is not a suffix.
func (d *Diff) matchNames(before, after []*namesake) map[*namesake]*namesake {
	partner := map[*namesake]*namesake{}
	const suffixNote, packageNote = "the GOMAXPROCS suffixes differ, and were ignored", "the pkg lines differ, and were ignored"
	for _, anyPackage := range []bool{false, true} {
		for _, strip := range [][2]bool{{false, false}, {false, true}, {true, false}, {true, true}} {
			olds, news := uniquely(before, strip[0], anyPackage), uniquely(after, strip[1], anyPackage)
			for key, a := range olds {
				b := news[key]
				// The sides of one run have the same suffixes and packages, so nothing is guessed.
				if a == nil || b == nil || partner[a] != nil || partner[b] != nil || d.Paired && (a.name != b.name || a.pkg != b.pkg) {
					continue
				}
				partner[a], partner[b] = b, a
				if a.name != b.name {
					d.note(suffixNote)
				}
				if a.pkg != b.pkg {
					d.note(packageNote)
				}
			}
		}
	}
	slices.Sort(d.Notes)
	return partner
}

// uniquely indexes by package and name. A key that several share is nil.
func uniquely(all []*namesake, stripSuffix, anyPackage bool) map[[2]string]*namesake {
	index := make(map[[2]string]*namesake, len(all))
	for _, n := range all {
		key := [2]string{n.pkg, n.name}
		if anyPackage {
			key[0] = ""
		}
		if stripSuffix {
			// With -cpu 1,2 the name without a suffix is a benchmark of its own.
			key[1] = results.WithoutProcs(n.name)
			if key[1] == n.name {
				continue
			}
		}
		if _, taken := index[key]; taken {
			n = nil
		}
		index[key] = n
	}
	return index
}

// matchConfigs pairs the benchmarks of one name by their configuration. A key whose values
// the sides do not share, such as commit, only tells old from new, and does not count.
func (d *Diff) matchConfigs(before, after *namesake, partner map[*results.Benchmark]*results.Benchmark) {
	var keys, unshared []string
	for _, key := range d.varying {
		olds, news := before.values(key), after.values(key)
		if slices.ContainsFunc(slices.Collect(maps.Keys(olds)), func(value string) bool { return news[value] }) {
			keys = append(keys, key)
		} else if len(olds)+len(news) > 2 {
			unshared = append(unshared, key)
		}
	}
	olds, news, matched, ambiguous := before.byConfig(keys), after.byConfig(keys), false, false
	for config, a := range olds {
		b := news[config]
		if len(a) == 1 && len(b) == 1 {
			partner[a[0]], partner[b[0]], matched = b[0], a[0], true
		} else if len(b) > 0 {
			ambiguous = true
		}
	}
	if !ambiguous {
		unshared = keys
	}
	if (ambiguous || !matched) && !d.configDoubted {
		d.configDoubted = true
		d.Unread = append(d.Unread, fmt.Errorf("%s comes under values of %s that do not pair up between the files; --ignore %[2]s pools them",
			textio.Quote(after.name), strings.Join(unshared, ",")))
	}
}

func (n *namesake) values(key string) map[string]bool {
	values := map[string]bool{}
	for _, b := range n.benchmarks {
		values[b.Config[key]] = true
	}
	return values
}

func (n *namesake) byConfig(keys []string) map[string][]*results.Benchmark {
	index := map[string][]*results.Benchmark{}
	for _, b := range n.benchmarks {
		config := b.Config.Describe(keys)
		index[config] = append(index[config], b)
	}
	return index
}
