package analysis

import (
	"cmp"
	"strconv"
	"strings"

	"example.com/gridlab/bench/internal/results"
)

// index finds the place of a benchmark by its name, and makes it if need be.
type index struct {
	report *Report
	cores  map[[2]string]*Core
	cases  map[caseKey]*Case
	rows   map[rowKey]*Row
	listed map[contenderKey]bool
	// threads remembers a suffix, since an outcome's name has none.
	threads map[caseKey]int
	// commonSuffix is the one that every benchmark of the file has, or "".
	commonSuffix string
}

type (
	caseKey struct {
		core       *Core
		name       string
		n, threads int
	}
	rowKey struct {
		c         *Case
		contender string
	}
	contenderKey struct {
		core      *Core
		contender string
	}
)

func newIndex(r *Report) *index {
	x := &index{r, map[[2]string]*Core{}, map[caseKey]*Case{}, map[rowKey]*Row{}, map[contenderKey]bool{}, map[caseKey]int{}, ""}
	for i, b := range r.File.Benchmarks {
		if suffix := b.Name[len(results.WithoutProcs(b.Name)):]; i == 0 {
			x.commonSuffix = suffix
		} else if suffix != x.commonSuffix {
			x.commonSuffix = ""
			break
		}
	}
	return x
}

func (x *index) row(pkg, name string) *Row {
	plain := results.WithoutProcs(name)
	// The number in a sub-benchmark such as size-10 need not be GOMAXPROCS.
	if last := strings.LastIndex(name, "/"); last >= 0 && !strings.Contains(name[last:], "=") && name[len(plain):] != x.commonSuffix {
		plain = name
	}
	parts := strings.Split(strings.TrimPrefix(plain, "Benchmark"), "/")
	core := x.cores[[2]string{pkg, parts[0]}]
	if core == nil {
		core = &Core{Name: cmp.Or(parts[0], "Benchmark")}
		x.cores[[2]string{pkg, parts[0]}] = core
		x.report.Cores = append(x.report.Cores, core)
	}
	key, contender := caseKey{core: core}, ""
	var rest []string
	for _, part := range parts[1:] {
		label, value, _ := strings.Cut(part, "=")
		if n, err := strconv.Atoi(value); label == "n" && err == nil && n > 0 && key.n == 0 {
			key.n = n
		} else if label == "impl" && contender == "" {
			contender = value
		} else {
			rest = append(rest, strings.TrimPrefix(part, "case="))
		}
	}
	key.name = strings.Join(rest, "/")
	threads, err := strconv.Atoi(strings.TrimPrefix(name, plain+"-"))
	if err == nil {
		x.threads[key] = threads
	} else if x.report.Run != nil {
		threads = x.threads[key]
	}
	key.threads = max(threads, 1)
	if x.cases[key] == nil {
		x.cases[key] = &Case{Name: key.name, N: key.n, Threads: key.threads}
		core.Cases = append(core.Cases, x.cases[key])
	}
	if !x.listed[contenderKey{core, contender}] {
		x.listed[contenderKey{core, contender}] = true
		core.Contenders = append(core.Contenders, contender)
	}
	c := x.cases[key]
	if x.rows[rowKey{c, contender}] == nil {
		x.rows[rowKey{c, contender}] = &Row{Contender: contender}
		c.Rows = append(c.Rows, x.rows[rowKey{c, contender}])
	}
	return x.rows[rowKey{c, contender}]
}
