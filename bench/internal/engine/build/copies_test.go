package build

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/gridlab/bench/internal/sys/progress"
)

// prelude starts a repository. code DIR N writes a package whose Cost is N, and bench DIR EXPR
// a benchmark that reports EXPR. So a result shows whose code and whose test were built.
const prelude = `
git() { command git -c user.name=t -c user.email= -c commit.gpgsign=false -c protocol.file.allow=always "$@"; }
commit() { git add -A; git commit -qm change --allow-empty; }
module() { mkdir -p $1; printf 'module %s\ngo 1.24\n' $2 >$1/go.mod; }
code() { mkdir -p $1; printf 'package p\nfunc Cost() int { return %s }\n' "$2" >$1/p.go; }
bench() {
	printf 'package p\nimport "os"\nimport "testing"\nfunc size(name string) int { text, _ := os.ReadFile(name); return len(text) }
func Benchmark%s(b *testing.B) { b.ReportMetric(float64(%s), "id") }\n' ${3:-A} "$2" >$1/p_test.go
}
mkdir repo; cd repo; git init -qb main; module . m; code . 1; bench . 'Cost()'
`

func repository(t *testing.T, script string) string {
	t.Helper()
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("builds, and needs sh")
	}
	shell := exec.CommandContext(t.Context(), "sh", "-ec", prelude+script+"\npwd")
	shell.Dir = t.TempDir()
	output, err := shell.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	lines := strings.Split(strings.TrimSpace(string(output)), "\n")
	return lines[len(lines)-1]
}

// built says what each side's benchmarks report, and then gives the notes or the error. Where they
// changed, the old side also says what it reports under the new tests.
func built(t *testing.T, dir string, variants Variants, patterns ...string) string {
	t.Helper()
	w, err := Open(Choice{Dir: dir, Patterns: patterns}, progress.Silent())
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	trees, err := w.Copies(t.Context(), variants)
	var borrowed string
	if err == nil {
		borrowed = borrowChanged(t, w, trees[0], trees[1])
		err = w.Build(t.Context(), trees)
	}
	if err != nil {
		return "error: " + w.Plain(err).Error()
	}
	var sides []string
	for _, tree := range trees {
		var words []string
		for _, p := range tree.Packages {
			words = append(words, p.Row+"="+reported(t, p))
		}
		sides = append(sides, strings.Join(words, " "))
	}
	return strings.Join(sides, " | ") + borrowed + "; " + strings.Join(w.Notes, "; ")
}

func borrowChanged(t *testing.T, w *Workshop, old, lead *Tree) (words string) {
	t.Helper()
	for _, lender := range lead.Packages {
		changed, kept := lender.Benchmarks(), []string(nil)
		if own := old.Package(lender.Row); own != nil {
			readers, named := lender.WithOtherData(own, func(function string) []string { return lender.source.bodies[function] })
			if kept = named; slices.Equal(own.source.all, lender.source.all) {
				changed = readers
			}
		}
		if len(kept) > 0 {
			words += ", keeps " + strings.Join(kept, " ")
		}
		if len(changed) == 0 {
			continue
		}
		p, err := w.Borrow(t.Context(), old, lender)
		if err != nil {
			t.Fatal(err)
		}
		words += ", " + strings.ReplaceAll(strings.Join(changed, ""), "Benchmark", "") + " borrowed=" + reported(t, p)
	}
	return words
}

func reported(t *testing.T, p *Package) string {
	t.Helper()
	switch {
	case p == nil:
		return "nothing"
	case p.IsBroken():
		return "broken"
	}
	run := exec.CommandContext(t.Context(), p.Binary, "-test.bench=.", "-test.benchtime=1x")
	run.Dir, run.Env = p.Dir, append(os.Environ(), p.Tree.Flags.Env...)
	output, _ := run.Output()
	if found := regexp.MustCompile(`(\d+)\S* id`).FindSubmatch(output); found != nil {
		return string(found[1])
	}
	return "none"
}

func TestEachSideHasTheRightCode(t *testing.T) {
	t.Parallel()
	head := Variants{Old: "HEAD"}
	const forked = "commit; git branch topic; code . 2; commit; git checkout -q topic; code . 3; commit; code . 4"
	for name, c := range map[string]struct {
		script   string
		variants Variants
		want     string
	}{
		"behind main":        {forked, Variants{Old: "main"}, "m=1 | m=4; main .* has commits that the working tree lacks"},
		"main as it is":      {forked, Variants{Old: "main", New: []string{"topic", "."}}, "m=2 | m=3 | m=4; $"},
		"two dots":           {forked, Variants{Old: "main..topic"}, "m=2 | m=3; $"},
		"three dots":         {forked, Variants{Old: "main...topic"}, "m=1 | m=3; main"},
		"in a merge":         {forked + "; commit; git merge -q -s ours --no-commit main", Variants{Old: "main"}, "m=2 | m=4; $"},
		"a shallow clone":    {forked + "; git clone -q --depth 1 --no-single-branch file://$PWD ../c; cd ../c", Variants{Old: "origin/main"}, "error: .*git fetch --unshallow"},
		"a test of new code": {"commit; echo 'const New = 7' >>p.go; bench . New", head, "m=1 | m=7, A borrowed=none; $"},
		"beside a test of new code": {
			`commit; code . 2; echo 'const New = 7' >>p.go; bench . '10*Cost()'
			printf 'package p\nimport (\n"fmt"\n"testing"\n)\nfunc helper() { fmt.Print(New) }\nfunc TestNew(*testing.T) { helper() }' >q_test.go; echo 'var last = New' >>p_test.go`,
			head, "m=1 | m=20, A borrowed=10; $",
		},
		"a method of new code": {
			`commit; echo 'const New = 7' >>p.go; bench . '10*Cost()+len([]T{})'; printf 'type T int\nfunc (T) M() int { return New }' >>p_test.go`,
			head, "m=1 | m=10, A borrowed=none",
		},
		"an init of new code":    {`commit; echo 'const New = 7' >>p.go; echo 'func init() { print(New) }' >>p_test.go`, head, "m=1 | m=1, A borrowed=broken"},
		"a TestMain of new code": {`commit; echo 'const New = 7' >>p.go; echo 'func TestMain(m *testing.M) { print(New); m.Run() }' >>p_test.go`, head, "m=1 | m=1, A borrowed=broken"},
		"named data":             {`mkdir in; echo >in/a; bench . 'Cost()*size("in/a")'; commit; code . 2; echo 1234 >in/a`, head, "m=1 | m=10, keeps in/a; $"},
		"new data":               {`commit; bench . 'Cost()*size("in/a")'; code . 2; mkdir in; echo 1234 >in/a`, head, "m=1 | m=10, A borrowed=5"},
		"data further up":        {`mkdir testdata; echo >testdata/a; code q 1; bench q 'size("../testdata/a")'; commit; echo 1234 >testdata/a; cd q`, head, "m/q=1 | m/q=5, A borrowed=5"},
		"code in testdata":       {`code testdata/q 1; printf 'package p\nimport q "m/testdata/q"\nfunc Cost() int { return q.Cost() }' >p.go; commit; code testdata/q 2`, head, "m=1 | m=2, keeps testdata"},
		"an overlay":             {`code ../o 7; echo "{\"Replace\": {\"$PWD/p.go\": \"$PWD/../o/p.go\"}}" >o.json; commit`, Variants{Old: ".", With: []string{"-overlay=o.json"}}, "m=1 | m=7; $"},
		"linked data":            {`mkdir in; echo >in/a; ln -s in testdata; bench . 'size("test"+"data/a")'; commit; echo 1234 >in/a`, head, "m=1 | m=5, A borrowed=5"},
		"data that is code": {
			`printf 'package p\nimport _ "embed"\n//go:embed a\nvar a string\nfunc Cost() int { return len(a) }' >p.go; echo >a; bench . 'Cost()+0*size("a")'; commit; echo 12 >a`,
			head, "m=1 | m=3; $",
		},
		"a moved package with a later benchmark": {
			`code a 5; code other 7; echo 'func Other() {}' >>other/p.go; commit; rm -r a other; code b 6; sed -i.old 's/package p/package q/' b/p.go
			printf 'package q_test\nimport (\n\t"testing"\n\t"m/b"\n)\nfunc BenchmarkB(b *testing.B) { b.ReportMetric(float64(q.Cost()), "id") }' >b/q_test.go`,
			head, "m=1 | m=1 m/b=6, B borrowed=5; m/b is compared with m/a",
		},
		"an ignored workspace": {"commit; echo go.work >.git/info/exclude; module tools n; go work init . tools; code . 2", head, "m=1 | m=2; $"},
		"a broken neighbour":   {`mkdir web; printf 'package web\nimport "embed"\n//go:embed dist\nvar Files embed.FS' >web/web.go; commit; code . 2`, head, "m=1 | m=2; $"},
		"flags for all that are named": {
			`mkdir lib; printf 'package lib\nfunc at() *int { return new(int) }\n//go:noinline\nfunc Sum() { *at() = 1 }' >lib/lib.go
			printf 'package p\nimport ("testing"; "m/lib")\nfunc Cost() int { return int(testing.AllocsPerRun(9, lib.Sum)) }' >p.go; commit`,
			Variants{Old: ".", With: []string{"-gcflags=-l"}}, "m=0 | m=1; $",
		},
		"a copied one": {"commit; code a 5; bench a 'Cost()'", head, "m=1 | m=1 m/a=5, A borrowed=nothing; $"},
		"a renamed module": {
			`commit; module . m/v2; code . 2; printf 'package p_test\nimport ("testing"; p "m/v2")\nfunc BenchmarkA(b *testing.B) { b.ReportMetric(float64(10*p.Cost()), "id") }' >p_test.go`,
			head, "m/v2=1 | m/v2=20, A borrowed=10; m/v2 is compared with m,",
		},
		"a broken old side": {"code a missing; bench a 'Cost()'; commit; code a 2", head, "m=1 m/a=broken | m=1 m/a=2; $"},
		"a broken new side": {"commit; code . missing", head, "error: cannot build m in the working tree"},
		"a nested module":   {"module _n n; code _n 5; bench _n 'Cost()'; module quiet q; commit", head, "m=1 | m=1; the benchmarks in _n are left out"},
		"a workspace":       {"mkdir a; mv go.mod *.go a; module b n; code b 5; bench b 'Cost()'; go work init a b; commit; code b 6", head, "m=1 n=5 | m=1 n=6; $"},
		"a moved submodule": {
			`(mkdir ../s; cd ../s; git init -q; echo >f; commit); git submodule -q add ../s s; printf 'package p\nimport _ "embed"\n//go:embed s/f\nvar a string\nfunc Cost() int { return len(a) }' >p.go; commit; git mv s t; code . 2`,
			head, "m=1 | m=2; $",
		},
		"a shallow submodule": {
			`(mkdir ../s; cd ../s; git init -q; commit); git submodule -q add file://$PWD/../s s; commit; (cd ../s; echo >f; commit); git -C s pull -q; commit
			git clone -q --recurse-submodules --shallow-submodules . ../c; cd ../c`,
			Variants{Old: "HEAD~1"}, `error: .*the submodule s lacks the commit \w+; run git -C \S+ fetch origin \w{40}`,
		},
		"settings": {
			`bench . 'Cost()+len(os.Getenv("WORD"))'; printf '//go:build fast\npackage p\nfunc Cost() int { return 7 }' >fast.go; printf '//go:build !fast\npackage p\nfunc Cost() int { return 1 }' >p.go; commit`,
			Variants{Old: ".", With: []string{"WORD='a b'", "-tags fast", "GOFLAGS=-tags=fast WORD=a"}}, "m=1 | m=4 | m=7 | m=8; $",
		},
		"a bad setting":   {"commit", Variants{Old: ".", With: []string{"GOFLAGS=-nothing"}}, "error: in the working tree with GOFLAGS=-nothing: .*-nothing"},
		"a variant twice": {"commit", Variants{Old: ".", With: []string{"A=1", "A=1"}}, "error: .*named twice"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := built(t, repository(t, c.script), c.variants)
			if !regexp.MustCompile("^" + strings.ReplaceAll(c.want, "|", `\|`)).MatchString(got) {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestAMovedPackageIsFoundThoughItsPatternIsNew(t *testing.T) {
	t.Parallel()
	dir := repository(t, "code a 5; bench a 'Cost()'; commit; mv a b; code b 6")
	if got := built(t, dir, Variants{Old: "HEAD"}, "./b"); !strings.HasPrefix(got, "m/b=5 | m/b=6") {
		t.Error(got)
	}
}

func TestTheVariablesOfAHookDoNotMislead(t *testing.T) {
	dir := repository(t, "mkdir svc; mv go.mod *.go svc; commit; code svc 2")
	t.Setenv("GIT_DIR", filepath.Join(dir, ".git"))
	if got := built(t, filepath.Join(dir, "svc"), Variants{Old: "HEAD"}); got != "m=1 | m=2; " || os.Getenv("GIT_DIR") != "" {
		t.Error(got)
	}
}

func TestTheCacheNeverServesAStaleInclude(t *testing.T) {
	t.Parallel()
	if runtime.GOARCH != "amd64" {
		t.Skip("has assembly")
	}
	dir := repository(t, `mkdir c; echo '#define COST 1' >c/cost.h; printf 'package p\nfunc Cost() int\n' >p.go
		printf '#include "c/cost.h"\nTEXT ·Cost(SB), 0, $0-8\n\tMOVQ $COST, ret+0(FP)\n\tRET\n' >p.s; commit`)
	for _, cost := range []string{"2", "3"} {
		if err := os.WriteFile(filepath.Join(dir, "c", "cost.h"), []byte("#define COST "+cost+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
		if got := built(t, dir, Variants{Old: "HEAD"}); got != "m=1 | m="+cost+"; " {
			t.Error(got)
		}
	}
}

func TestASecondRunCompilesNothing(t *testing.T) {
	dir := repository(t, `commit; code . 2; printf '#!/bin/sh\n[ "$2" = -V=full ] || basename "$1" >>%s/../log\nexec "$@"\n' $PWD >../spy; chmod +x ../spy`)
	t.Setenv("GOFLAGS", "-toolexec="+filepath.Join(dir, "..", "spy"))
	log := filepath.Join(dir, "..", "log")
	for _, want := range []string{"^compile", "^link\nlink\n$"} {
		got := built(t, dir, Variants{Old: "HEAD"})
		tools, err := os.ReadFile(log)
		if err := errors.Join(err, os.Remove(log)); err != nil || got != "m=1 | m=2; " || !regexp.MustCompile(want).Match(tools) {
			t.Fatalf("%s; %v; the tools were %q", got, err, tools)
		}
	}
}
