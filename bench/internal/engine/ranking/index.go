package ranking

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchproc"

	"example.com/gridlab/bench/internal/engine/results"
)

// index finds the row of a benchmark by its name, and makes it if need be.
type index struct {
	report *Report
	// These take a name apart. rest has what the others leave of it.
	problem, contender, size, rest *benchproc.Projection
	// commonSuffix is the number, such as -8, that ends every name of the file, or "".
	commonSuffix string
	names        map[string]bool
	// caseKeys are the configuration keys that tell cases apart.
	caseKeys []string

	problems map[benchproc.Key]*Problem
	cases    map[caseKey]*Case
	listed   map[*Problem]map[string]bool
	taken    map[rowKey]bool
	// rows and threads serve the outcomes, whose names may lack the GOMAXPROCS suffix.
	rows    map[[2]string]*Row
	threads map[caseKey]int
}

type caseKey struct {
	problem    *Problem
	name       string
	n, threads int
}

type rowKey struct {
	caseKey
	contender string
}

func newIndex(r *Report) (*index, error) {
	x := &index{
		report: r, commonSuffix: commonSuffix(r.File.Benchmarks), names: map[string]bool{},
		problems: map[benchproc.Key]*Problem{}, cases: map[caseKey]*Case{}, listed: map[*Problem]map[string]bool{},
		taken: map[rowKey]bool{}, rows: map[[2]string]*Row{}, threads: map[caseKey]int{},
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

func commonSuffix(benchmarks []*results.Benchmark) (common string) {
	for i, b := range benchmarks {
		suffix := b.Name[len(results.WithoutProcs(b.Name)):]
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
	plain = results.WithoutProcs(name)
	last := strings.LastIndex(name, "/")
	if last >= 0 && !strings.Contains(name[last:], "=") && name[len(plain):] != x.commonSuffix && !x.names[plain] {
		return name, 1
	}
	threads, _ = strconv.Atoi(strings.TrimPrefix(name[len(plain):], "-"))
	return plain, max(threads, 1)
}

// place returns where a name without a suffix belongs, but for its threads.
func (x *index) place(pkg, plain string, config results.Config) rowKey {
	result, contender := x.splitContender(pkg, strings.TrimPrefix(plain, "Benchmark"), config)
	id := x.problem.Project(result)
	if x.problems[id] == nil {
		problem := &Problem{Package: pkg, Name: cmp.Or(string(result.Name.Base()), pkg, "Benchmark")}
		if x.report.Scheme.Contender == ".name" {
			problem.Name = cmp.Or(pkg, "Benchmark")
		}
		x.problems[id], x.listed[problem] = problem, map[string]bool{}
		x.report.Problems = append(x.report.Problems, problem)
	}
	key := rowKey{caseKey{problem: x.problems[id]}, contender}
	// A star stands where the function's name was.
	title := strings.TrimPrefix(x.rest.Project(result).StringValues(), "*")
	size := x.size.Project(result).StringValues()
	if n, err := strconv.Atoi(size); err == nil && n > 0 {
		key.n = n
	} else if size != "" {
		title += x.report.Scheme.Size + "=" + size
	}
	if label := x.report.Scheme.Case; label != "" {
		title = strings.ReplaceAll(title, label+"=", "/")
	}
	key.name = config.Title(strings.TrimPrefix(title, "/"), x.caseKeys)
	return key
}

// splitContender returns a name's contender, and a result from which to read the rest.
func (x *index) splitContender(pkg, name string, config results.Config) (result *benchfmt.Result, contender string) {
	// The suffix keeps benchproc from taking the end of a name such as size-10 for one.
	result = &benchfmt.Result{Name: benchfmt.Name(name + "-1")}
	result.SetConfig("pkg", pkg)
	for key, value := range config {
		result.SetConfig(key, value)
	}
	contender = x.contender.Project(result).StringValues()
	if contender == "" && x.report.Scheme.LastPart {
		last := strings.LastIndex(name, "/")
		result.Name, contender = benchfmt.Name(name[:max(last, 0)]+"-1"), name[last+1:]
	}
	return result, contender
}

func (x *index) row(b *results.Benchmark) *Row {
	pkg, name := b.Package, b.Name
	plain, threads := x.splitThreads(name)
	key := x.place(pkg, plain, b.Config)
	x.threads[key.caseKey], key.threads = threads, threads
	// Names such as /n=1 and /n=01 have one place, and must not share a row.
	if x.taken[key] {
		key.name = b.Config.Title(name, x.caseKeys)
	}
	row := x.add(key)
	x.rows[[2]string{pkg, name}], x.rows[[2]string{pkg, plain}] = row, cmp.Or(x.rows[[2]string{pkg, plain}], row)
	return row
}

func (x *index) rowOfOutcome(outcome results.Outcome) *Row {
	if row := x.rows[[2]string{outcome.Package, outcome.Benchmark}]; row != nil {
		return row
	}
	plain, threads := x.splitThreads(outcome.Benchmark)
	key := x.place(outcome.Package, plain, nil)
	key.threads = max(x.threads[key.caseKey], threads)
	return x.add(key)
}

func (x *index) add(key rowKey) *Row {
	c, problem := x.cases[key.caseKey], key.problem
	if c == nil {
		c = &Case{Name: key.name, N: key.n, SizeLabel: x.report.Scheme.SizeLabel(), Threads: key.threads}
		x.cases[key.caseKey], problem.Cases = c, append(problem.Cases, c)
	}
	if !x.listed[problem][key.contender] {
		x.listed[problem][key.contender] = true
		problem.Contenders = append(problem.Contenders, key.contender)
	}
	row := &Row{Contender: key.contender}
	x.taken[key], c.Rows = true, append(c.Rows, row)
	return row
}
