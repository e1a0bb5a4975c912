package table

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/sys/match"
	"example.com/gridlab/bench/internal/sys/textio"
)

// sameName is the benchmarks of one file that share a package and a name. They differ in
// their configuration.
type sameName struct {
	pkg, name  string
	benchmarks []*records.Benchmark
}

func byName(file *records.File) (all []*sameName) {
	index := map[[2]string]*sameName{}
	for _, b := range file.Benchmarks {
		key := [2]string{b.Package, b.Name}
		if index[key] == nil {
			index[key] = &sameName{pkg: b.Package, name: b.Name}
			all = append(all, index[key])
		}
		index[key].benchmarks = append(index[key].benchmarks, b)
	}
	return all
}

// match returns the new partner of each old benchmark. Names may match without a GOMAXPROCS
// suffix or a package, but only where that is unambiguous: in size-1024, the number is no suffix.
func (d *Diff) match(before, after *records.File) map[*records.Benchmark]*records.Benchmark {
	var stages []match.Stage[*sameName]
	for _, anyPackage := range []bool{false, true} {
		for _, strip := range [][2]bool{{false, false}, {false, true}, {true, false}, {true, true}} {
			stages = append(stages, match.Stage[*sameName]{Old: nameKey(strip[0], anyPackage), New: nameKey(strip[1], anyPackage)})
		}
	}
	if d.Paired {
		stages = stages[:1] // one run records a row under one name, so nothing is guessed
	}
	partners, olds := map[*records.Benchmark]*records.Benchmark{}, byName(before)
	named := match.Pair(olds, byName(after), stages...)
	for _, a := range olds {
		b := named[a]
		if b == nil {
			continue
		}
		if a.name != b.name {
			d.note("the GOMAXPROCS suffixes differ, and were ignored")
		}
		if a.pkg != b.pkg {
			d.note("the pkg lines differ, and were ignored")
		}
		d.matchConfigs(a, b, partners)
	}
	return partners
}

func nameKey(stripSuffix, anyPackage bool) func(*sameName) string {
	return func(n *sameName) string {
		key := n.name
		// With -cpu 1,2 the name without a suffix is a benchmark of its own.
		if stripSuffix {
			if key = records.WithoutProcs(n.name); key == n.name {
				return ""
			}
		}
		if anyPackage {
			return key
		}
		return n.pkg + " " + key
	}
}

// matchConfigs pairs the benchmarks of one name by their configuration. A key whose values
// the sides do not share, such as commit, only tells old from new, and does not count.
func (d *Diff) matchConfigs(before, after *sameName, partner map[*records.Benchmark]*records.Benchmark) {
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
			partner[a[0]], matched = b[0], true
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

func (n *sameName) values(key string) map[string]bool {
	values := map[string]bool{}
	for _, b := range n.benchmarks {
		values[b.Config[key]] = true
	}
	return values
}

func (n *sameName) byConfig(keys []string) map[string][]*records.Benchmark {
	index := map[string][]*records.Benchmark{}
	for _, b := range n.benchmarks {
		config := b.Config.Describe(keys)
		index[config] = append(index[config], b)
	}
	return index
}
