package build

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/sys/textio"
)

var benchmarkName, testName = textio.Pattern(`^Benchmark($|\P{Ll})`), textio.Pattern(`^(Test|Example|Fuzz)`)

// Declared returns all the benchmark functions, in the order in which they run.
func (p *Package) Declared() []string { return p.source.named(benchmarkName().MatchString) }

// Benchmarks returns those that --bench does not plainly rule out.
func (p *Package) Benchmarks() []string { return mayMatch(p.Declared(), p.Tree.Flags.Bench) }

// Has reports whether the package, which may be nil, declares a benchmark function.
func (p *Package) Has(function string) bool { return p != nil && p.source.bodies[function] != nil }

// Body returns the tokens of a benchmark function, without its name.
func (p *Package) Body(function string) string {
	return strings.Replace(strings.Join(p.source.bodies[function], " "), function, "", 1)
}

// tests returns the functions that -run may ask for.
func (p *Package) tests() []string {
	return mayMatch(p.source.named(testName().MatchString), cmp.Or(p.Tree.Flags.tests, "^$"))
}

// mayMatch takes a pattern of go test, whose further parts are for what functions run.
func mayMatch(functions []string, pattern string) []string {
	first, _, _ := strings.Cut(pattern, "/")
	matcher, err := regexp.Compile(first)
	if err != nil || strings.Contains(pattern[len(first):], "|") {
		return functions
	}
	return slices.DeleteFunc(functions, func(function string) bool { return !matcher.MatchString(function) })
}

// Functions returns the benchmark functions that are to run.
func (p *Package) Functions() []string {
	return slices.DeleteFunc(p.Benchmarks(), func(function string) bool { return p.omitted[function] })
}

// Keep leaves out the benchmark functions that are not named. It is called before the package is built.
func (p *Package) Keep(functions []string) {
	functions, p.omitted = slices.Sorted(slices.Values(functions)), map[string]bool{}
	var starts []string
	for _, function := range p.Benchmarks() {
		if _, isKept := slices.BinarySearch(functions, function); !isKept {
			p.omitted[function], starts = true, append(starts, ownStart(function, functions))
		}
	}
	if p.Omitted = ""; len(starts) > 0 {
		slices.Sort(starts)
		p.Omitted = "^Benchmark(" + strings.Join(slices.Compact(starts), "|") + ")"
	}
}

// ownStart returns a pattern for what follows Benchmark in a name, as far as it takes to tell that
// from some sorted others. An argument's length is limited, and whole names may not fit.
func ownStart(function string, others []string) string {
	start := "Benchmark"
	for _, letter := range function[len(start):] {
		start += string(letter)
		if i, _ := slices.BinarySearch(others, start); i == len(others) || !strings.HasPrefix(others[i], start) {
			return strings.TrimPrefix(start, "Benchmark")
		}
	}
	return strings.TrimPrefix(function, "Benchmark") + "$"
}
