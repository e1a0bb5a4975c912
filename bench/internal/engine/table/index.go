package table

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchproc"

	"example.com/gridlab/bench/internal/engine/records"
)

// index finds the cell of a benchmark by its name, and makes it if need be.
type index struct {
	ranking *Ranking
	// These take a name apart. rest has what the others leave of it.
	problem, contender, size, rest *benchproc.Projection
	// commonSuffix is the number, such as -8, that ends every name of the file, or "".
	commonSuffix string
	names        map[string]bool
	// caseKeys are the configuration keys that tell cases apart.
	caseKeys []string

	problems map[benchproc.Key]*Problem
	cases    map[caseKey]*Row
	listed   map[*Problem]map[string]bool
	taken    map[cellKey]bool
	// cells and threads serve the outcomes, whose names may lack the GOMAXPROCS suffix.
	cells   map[[2]string]*Cell
	threads map[caseKey]int
}

type caseKey struct {
	problem    *Problem
	name       string
	n, threads int
}

type cellKey struct {
	caseKey
	contender string
}

func newIndex(r *Ranking) (*index, error) {
	x := &index{
		ranking: r, commonSuffix: commonSuffix(r.File.Benchmarks), names: map[string]bool{},
		problems: map[benchproc.Key]*Problem{}, cases: map[caseKey]*Row{}, listed: map[*Problem]map[string]bool{},
		taken: map[cellKey]bool{}, cells: map[[2]string]*Cell{}, threads: map[caseKey]int{},
	}
	x.caseKeys = slices.DeleteFunc(slices.Clone(r.File.Varying), func(key string) bool { return key == r.Scheme.Contender })
	everything, failure := benchproc.NewFilter("*")
	var parser benchproc.ProjectionParser
	parse := func(keys string) *benchproc.Projection {
		projection, err := parser.Parse(keys, everything)
		failure = cmp.Or(failure, err)
		return projection
	}
	problemKeys := slices.DeleteFunc([]string{"pkg", ".name"}, func(key string) bool { return key == r.Scheme.Contender })
	x.problem, x.contender, x.size = parse(strings.Join(problemKeys, ",")), parse(r.Scheme.Contender), parse(r.Scheme.Size)
	parse("/gomaxprocs")
	for _, b := range r.File.Benchmarks {
		x.names[b.Name] = true
	}
	x.rest = parse(".fullname")
	if failure != nil {
		return nil, fmt.Errorf("cannot rank by %q: %w", r.Scheme.Contender, failure)
	}
	return x, nil
}

func commonSuffix(benchmarks []*records.Benchmark) (common string) {
	for i, b := range benchmarks {
		suffix := b.Name[len(records.WithoutProcs(b.Name)):]
		if i > 0 && suffix != common {
			return ""
		}
		common = suffix
	}
	return common
}

// splitThreads takes the GOMAXPROCS suffix off a name. The number in a sub-benchmark
// such as size-10 is taken for one only if every name of the file ends in it, or the
// file has the name without it too, as after go test -cpu 1,10.
func (x *index) splitThreads(name string) (plain string, threads int) {
	plain = records.WithoutProcs(name)
	last := strings.LastIndex(name, "/")
	if last >= 0 && !strings.Contains(name[last:], "=") && name[len(plain):] != x.commonSuffix && !x.names[plain] {
		return name, 1
	}
	threads, _ = strconv.Atoi(strings.TrimPrefix(name[len(plain):], "-"))
	return plain, max(threads, 1)
}

// place returns where a name without a suffix belongs, but for its threads.
func (x *index) place(pkg, plain string, config records.Config) cellKey {
	result, contender := x.splitContender(pkg, strings.TrimPrefix(plain, "Benchmark"), config)
	id := x.problem.Project(result)
	if x.problems[id] == nil {
		problem := &Problem{Package: pkg, Name: cmp.Or(string(result.Name.Base()), pkg, "Benchmark")}
		if x.ranking.Scheme.Contender == ".name" {
			problem.Name = cmp.Or(pkg, "Benchmark")
		}
		x.problems[id], x.listed[problem] = problem, map[string]bool{}
		x.ranking.Problems = append(x.ranking.Problems, problem)
	}
	key := cellKey{caseKey{problem: x.problems[id]}, contender}
	// A star stands where the function's name was.
	title := strings.TrimPrefix(x.rest.Project(result).StringValues(), "*")
	size := x.size.Project(result).StringValues()
	if n, err := strconv.Atoi(size); err == nil && n > 0 {
		key.n = n
	} else if size != "" {
		title += x.ranking.Scheme.Size + "=" + size
	}
	if label := x.ranking.Scheme.Case; label != "" {
		title = strings.ReplaceAll(title, label+"=", "/")
	}
	key.name = config.Title(strings.TrimPrefix(title, "/"), x.caseKeys)
	return key
}

// splitContender returns a name's contender, and a result from which to read the rest.
func (x *index) splitContender(pkg, name string, config records.Config) (result *benchfmt.Result, contender string) {
	// The suffix keeps benchproc from taking the end of a name such as size-10 for one.
	nameOf := func(parts []string) benchfmt.Name { return benchfmt.Name(strings.Join(parts, "/") + "-1") }
	parts := partsOf(name)
	result = &benchfmt.Result{Name: nameOf(parts)}
	result.SetConfig("pkg", pkg)
	for key, value := range config {
		result.SetConfig(key, value)
	}
	contender = x.contender.Project(result).StringValues()
	if contender == "" && x.ranking.Scheme.LastPart {
		contender, parts = takeLast(parts, x.ranking.Scheme.Col == AutoCol)
		result.Name = nameOf(parts)
	}
	return result, contender
}

// add gives a benchmark its cell.
func (x *index) add(b *records.Benchmark) *Cell {
	pkg, name := b.Package, b.Name
	plain, threads := x.splitThreads(name)
	key := x.place(pkg, plain, b.Config)
	x.threads[key.caseKey], key.threads = threads, threads
	// Names such as /n=1 and /n=01 have one place, and must not share a cell.
	if x.taken[key] {
		key.name = b.Config.Title(name, x.caseKeys)
	}
	cell := x.newCell(key, b)
	x.cells[[2]string{pkg, name}], x.cells[[2]string{pkg, plain}] = cell, cmp.Or(x.cells[[2]string{pkg, plain}], cell)
	return cell
}

func (x *index) cellOf(outcome records.Outcome) *Cell {
	if cell := x.cells[[2]string{outcome.Package, outcome.Benchmark}]; cell != nil {
		return cell
	}
	plain, threads := x.splitThreads(outcome.Benchmark)
	key := x.place(outcome.Package, plain, nil)
	key.threads = max(x.threads[key.caseKey], threads)
	return x.newCell(key, nil)
}

func (x *index) newCell(key cellKey, b *records.Benchmark) *Cell {
	row, problem := x.cases[key.caseKey], key.problem
	if row == nil {
		row = &Row{Package: problem.Package, Name: key.name, N: key.n, SizeLabel: x.ranking.Scheme.SizeLabel(), Threads: key.threads}
		x.cases[key.caseKey], problem.Cases, x.ranking.Rows = row, append(problem.Cases, row), append(x.ranking.Rows, row)
	}
	if !x.listed[problem][key.contender] {
		x.listed[problem][key.contender] = true
		problem.Contenders = append(problem.Contenders, key.contender)
	}
	x.taken[key] = true
	return row.add(key.contender, b)
}
