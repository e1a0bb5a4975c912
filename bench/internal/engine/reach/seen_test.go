package reach

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/gridlab/bench/internal/engine/build"
)

func TestWhatARunShows(t *testing.T) {
	t.Parallel()
	const f = "func f() int { return «1¦2» }; func b() {}; "
	cases := []struct {
		code string
		// ran has what start-up ran, and then three sub-benchmarks of A and the benchmark B. A ! stands for other allocations.
		ran, want string
	}{
		{f + "func a() { f() }", ",,f,,", "Y"},
		{f + "func a() { f() }", ",,,,", "xyz"},
		{f + "func a() { f() }", ",!,f,,", "xY"},
		{f + "var n int; func a() { n = n + f() }", ",,f,,", "Yz"},
		{f + "func a() { f(); os.Getpid() }", ",,f,,", "Yzb"},
		{f + "func a() { n := 0; func() { n = f() }(); _ = n }", ",,f,,", "Yz"},
		{f + "func a() { n := 0; func() { _ = n + f() }() }", ",,f,,", "Y"},
		{f + "const c = «1¦2»; func a() { _ = f() + c }", ",,f,,", "XYZ"},
		{f + "var n = f(); func a() { _ = n }", "f,,,,", "XYZb"},
		{f + "func init() { _ = f }; func a() {}", ",,,,f", "B"},
		{"var n int; «func init() { n = 1 };¦» func a() { _ = n }" + onlyA, ",,,,", "xyzb"},
		{f + "func init() { _ = f }; func a() {}", ",,,,", "xyzb"},
		{"type T int; func («T¦*T») m() {}; func a() { _, _ = any(T(0)).(interface{ m() }) }" + onlyA, ",T.m,,,", "Xyz"},
		{"type T[X any] int; func (T[X]) m() { «¦b()» }; func a() { T[int](0).m() }" + onlyA, ",m,,,", "X"},
		{"type T int; «¦func (T) m() {};» func a() { _, _ = any(T(0)).(interface{ m() }) }" + onlyA, ",T.m,,,", "Xyz"},
	}
	files := map[string]string{}
	for i, c := range cases {
		example{code: c.code}.addTo(files, fmt.Sprint("p", i))
	}
	module, a := compare(t, files, build.Variants{}), NewAnalyser()
	for i, c := range cases {
		ran := strings.Split(c.ran, ",")
		at := func(place int) Ran {
			return func(function string) bool { return function == fmt.Sprint("m/p", i, ".", ran[place]) }
		}
		var seen []Sighting
		for place, function := range append(slices.Repeat([]string{"BenchmarkA"}, 3), "BenchmarkB") {
			seen = append(seen, Sighting{function, at(place + 1), ran[place+1] == "!"})
		}
		needs := module.choose(a, fmt.Sprint("p", i)).Narrow(at(0), seen)
		if got := marks(strings.Split("XYZB", ""), func(place int) Need { return needs[place] }); got != c.want {
			t.Errorf("%s, after %s: got %q, want %q: %v", c.code, c.ran, got, c.want, needs)
		}
	}
}
