package reach

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/gridlab/bench/internal/engine/build"
)

// part is one way in which a number can depend on a declaration. In its code and its uses, # is
// the part's own number, N the value that an edit changes, XS that many letters, DIR its folder, and E an
// expression that uses earlier parts.
type part struct {
	code string
	uses []string
}

var parts = []part{
	{"func f#() int { return N + E }", []string{"f#()"}},
	{"func f#(late bool) int { if late { return N + E }; return 0 }", []string{"f#(true)", "f#(false)"}},
	{"const c# = N", []string{"c#"}},
	{"const (a# = iota + N; b#)", []string{"a#", "b#"}},
	{"var t# = [...]int{1, N}", []string{"t#[1]"}},
	{"var v# = N + E", []string{"v#"}},
	{"var v# = sync.OnceValue(func() int { return N + E })", []string{"v#()"}},
	{"type a# [N]byte; type b# struct{ a a# }", []string{"len(b#{}.a)"}},
	{"type m# int; func (m#) cost() int { return N + E }; var i# interface{ cost() int } = m#(0)", []string{"i#.cost()"}},
	{"type m# int; func (m#) cost#() int { return N + E }; type o# struct{ m# }", []string{"o#{}.cost#()", "(o#.cost#)(o#{})"}},
	{"type s# int; func (s#) String() string { return fmt.Sprint(N + E) }", []string{"sum(fmt.Sprint(s#(0)))"}},
	{"type r# int; func (r#) Cost() int { return N + E }", []string{"int(reflect.ValueOf(r#(0)).Method(0).Call(nil)[0].Int())"}},
	{"type j# struct{ A int `json:\"XS\"` }", []string{"encoded(j#{})"}},
	{"type o# int; func (o#) XS() {}", []string{"hasX(o#(0))"}},
	{"func g#[T ~int](x T) T { return x + N + T(E) }", []string{"g#(1)"}},
	{"var g# = func() int { return 0 }; func init() { g# = func() int { return N + E } }", []string{"g#()"}},
	{"var h# = map[int]int{}; var _ = put#(h#); func put#(m map[int]int) bool { m[0] = N + E; return true }", []string{"h#[0]"}},
	{"var p# = new(int); var q# = p#; func set#() int { *q# = N + E; return 0 }", []string{"*p#", "set#()"}},
	{"var s# int; func set#() int { s# = N + E; return 0 }", []string{"s#", "set#()"}},
	{"var s# = []int{0}; func set#(s []int) int { s[0] = N + E; return 0 }", []string{"s#[0]", "set#(s#)"}},
	{"var n# = count#(); func count#() func() int { n := 0; return func() int { n++; return n } }; func use#() int { for range N { n#() }; return 0 }", []string{"n#()", "use#()"}},
	{"var s#, t# = []int{0}, []int{0}; func init() { t# = s#[:1] }; func set#() int { s#[0] = N + E; return 0 }", []string{"t#[0]", "set#()"}},
	{"var s# struct{ m map[int]int }; func set#() int { s#.m = map[int]int{0: N + E}; return 0 }", []string{"s#.m[0]", "set#()"}},
	{"var p# sync.Pool; func set#() int { p#.Put(N + E); return 0 }; func get#() int { n, _ := p#.Get().(int); return n }", []string{"get#()", "set#()"}},
	{"var _ = flag.Int(`DIR-#`, 0, ``); func set#(f *flag.FlagSet) int { f.Set(`DIR-#`, fmt.Sprint(N + E)); return 0 }", []string{"sum(flag.Lookup(`DIR-#`).Value.String())", "set#(flag.CommandLine)"}},
	{"func set#() int { os.Setenv(`DIR-#`, fmt.Sprint(N + E)); return 0 }", []string{"sum(os.ExpandEnv(`${DIR-#}`))", "set#()"}},
	{"func set#() int { os.WriteFile(`DIR/left#`, fmt.Append(nil, N + E), 0o666); return 0 }", []string{"read(`DIR/left#`)", "set#()"}},
	{"func load#(stage string) int { return read(`DIR/.env.` + stage) }", []string{"load#(`e#`)"}},
	{"var d# = read(`DIR/.env.e#`)", []string{"d#"}},
	{"func doc#() int { return read(`DIR/e#.md`) }", []string{"doc#()"}},
	{"//go:embed e#.txt\nvar e# string", []string{"len(e#)"}},
}

const (
	sampleHead = `package p
import (_ "embed"; "encoding/json"; "flag"; "fmt"; "os"; "reflect"; "sync")
var _, _, _, _ = flag.Int, fmt.Sprint, reflect.ValueOf, sync.OnceFunc
func read(path string) int { text, _ := os.ReadFile(path); return sum(string(text)) }
func sum(s string) (n int) { for _, r := range s { n = 31*n + int(r) }; return n }
func encoded(v any) int { text, _ := json.Marshal(v); return len(text) }
func hasX(v any) int { if _, ok := v.(interface{ x() }); ok { return 1 }; return 0 }
`
	sampleParts, sampleBenchmarks = 9, 8
)

// addSample writes a random package with one edit. Work0 and so on return what each benchmark's work comes to.
func addSample(files map[string]string, folder string, random *rand.Rand) {
	code, tests := sampleHead, "package p\nimport \"testing\"\n"
	uses, edited := []string{"0"}, random.IntN(sampleParts)
	expression := func() string { return uses[random.IntN(len(uses))] }
	for i := range sampleParts {
		p, value, letters := parts[random.IntN(len(parts))], "1", "x"
		if i == edited {
			value, letters = "«1¦2»", "«x¦xx»"
		}
		fill := strings.NewReplacer("#", fmt.Sprint(i), "N + E", value+" + "+expression(), "T(E)", "T("+expression()+")", "XS", letters, "DIR", folder, "N", value)
		code += fill.Replace(p.code) + "\n"
		for hint, file := range map[string]string{"embed": "e#.txt", ".env": ".env.e#", ".md": "e#.md"} {
			if strings.Contains(p.code, hint) {
				files[folder+"/"+fill.Replace(file)] = letters
			}
		}
		for _, use := range p.uses {
			uses = append(uses, fill.Replace(use))
		}
	}
	for i := range sampleBenchmarks {
		code += fmt.Sprintf("func Work%d() int { return %s + %s }\n", i, expression(), expression())
		tests += fmt.Sprintf("func Benchmark%d(*testing.B) { Work%[1]d() }\n", i)
	}
	files[folder+"/p.go"], files[folder+"/p_test.go"] = code, tests
}

func TestEveryBenchmarkWhoseWorkAnEditChangesIsChosen(t *testing.T) {
	t.Parallel()
	const samples = 150
	files, imports, calls := map[string]string{"go.mod": "module m\n\ngo 1.24\n"}, "", ""
	for s := range samples {
		addSample(files, fmt.Sprint("p", s), rand.New(rand.NewPCG(22, uint64(s))))
		imports += fmt.Sprintf("import p%d \"m/p%[1]d\"\n", s)
		for i := range sampleBenchmarks {
			calls += fmt.Sprintf("println(p%d.Work%d())\n", s, i)
		}
	}
	// A pool keeps what it is given only on one CPU, and while nothing is collected.
	files["main.go"] = "package main\n" + imports + `import ("runtime"; "runtime/debug"); func main() { runtime.GOMAXPROCS(1); debug.SetGCPercent(-1);` + calls + "}"
	c, a := compare(t, files, build.Variants{}), NewAnalyser()
	before, after := strings.Fields(run(t, c.trees[0].Dir, "go", "run", "-trimpath", ".")), strings.Fields(run(t, c.trees[1].Dir, "go", "run", "-trimpath", "."))
	changed, sampled, leftOut := 0, 0, 0
	for s := range samples {
		choice := c.choose(a, fmt.Sprint("p", s))
		for i := range sampleBenchmarks {
			need := choice.Needs[fmt.Sprint("Benchmark", i)]
			if need.Reason != "" && !need.IsLook {
				sampled++
			} else if need.Reason == "" {
				leftOut++
			}
			if at := s*sampleBenchmarks + i; before[at] != after[at] {
				if changed++; need.Reason == "" {
					t.Errorf("Benchmark%d was not chosen:\n%s", i, files[fmt.Sprintf("p%d/p.go", s)])
				}
			}
		}
	}
	// Choosing all would be safe too.
	if all := samples * sampleBenchmarks; changed < all/10 || sampled > all/3 || leftOut < all/5 {
		t.Errorf("of %d benchmarks, %d changed, %d were sampled and %d left out", all, changed, sampled, leftOut)
	}
}
