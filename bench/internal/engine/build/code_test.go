package build

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/gridlab/bench/internal/engine/compiler"
	"example.com/gridlab/bench/internal/sys/progress"
)

// vendoring builds a module whose path ends in a version, with a vendored dependency.
func vendoring(t *testing.T, flags ...string) *Tree {
	t.Helper()
	choice := Choice{Dir: t.TempDir()}
	for name, text := range map[string]string{
		"go.mod":                        "module example.com/shop/v5\n\ngo 1.24\n\nrequire example.com/lib v1.0.0\n",
		"vendor/modules.txt":            "# example.com/lib v1.0.0\n## explicit; go 1.24\nexample.com/lib\n",
		"vendor/example.com/lib/lib.go": "package lib\n\nfunc New() *int { return new(int) }\n",
		"shop.go": `package shop
import _ "example.com/lib"
var kept *int
func small(s []int, i int) int { return s[i] }
//go:noinline
func keep(p *int) { kept = p }
func Work(s []int) {
	n := small(s, len(s)/2)
	keep(&n)
}`,
		"shop_test.go": "package shop\nimport \"testing\"\nfunc BenchmarkWork(*testing.B) {}\n",
	} {
		path := filepath.Join(choice.Dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil || os.WriteFile(path, []byte(text), 0o666) != nil {
			t.Fatal("cannot write", path)
		}
	}
	if err := choice.Flags.Parse(flags); err != nil {
		t.Fatal(err)
	}
	w, err := Open(choice, progress.Silent())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	tree, err := w.Here(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func TestTheUsersCodeIsKnownWithTrimmedPathsAndApartFromVendor(t *testing.T) {
	t.Parallel()
	tree := vendoring(t)
	code, own := tree.Code(), filepath.Join(tree.Dir, "shop.go")
	for file, isOwn := range map[string]bool{
		filepath.ToSlash(own): true, "example.com/shop/v5/shop.go": true, "strings/builder.go": false,
		filepath.ToSlash(tree.Dir) + "/vendor/example.com/lib/lib.go": false, "example.com/lib@v1.0.0/lib.go": false,
	} {
		if path, found := code.Locate(file); found != isOwn || found && path != own {
			t.Errorf("%s: %s, %v", file, path, found)
		}
	}
	if name := code.Names["example.com/shop/v5"]; name != "shop" {
		t.Error(name)
	}
}

func TestTheCompilersDecisionsAreReadUnderTheUsersFlags(t *testing.T) {
	t.Parallel()
	inlined := fmt.Sprint(compiler.Inlines, " 8 small")
	for flag, inlines := range map[string]bool{"-trimpath": true, "-gcflags=-l": false, "-gcflags=./...=-l": false, "-gcflags=example.com/lib=-l": true} {
		tree := vendoring(t, flag)
		// The second time, they come from Go's cache.
		for range 2 {
			decisions, err := tree.Packages[0].Decisions(t.Context())
			var got []string
			for _, d := range decisions {
				if d.File != filepath.Join(tree.Dir, "shop.go") {
					continue
				}
				text := fmt.Sprint(d.Kind, " ", d.Line, " ", d.Subject, " ", d.Why)
				if len(d.Flow) > 0 {
					text += fmt.Sprint(d.Flow[len(d.Flow)-1].Line, d.Flow[len(d.Flow)-1].IsCall)
				}
				got = append(got, strings.TrimSpace(text))
			}
			for _, want := range []string{fmt.Sprint(compiler.Escapes, " 8 n 9 true"), fmt.Sprint(compiler.Leaks, " 6 p derefs=0 6 false"), fmt.Sprint(compiler.ChecksBounds, " 4 IsInBounds")} {
				if err != nil || !slices.Contains(got, want) {
					t.Fatalf("%s: %v, no %q in %q", flag, err, want, got)
				}
			}
			if slices.Contains(got, inlined) != inlines || inlines && !slices.Contains(got, fmt.Sprint(compiler.CannotInline, " 6 keep marked go:noinline")) {
				t.Errorf("%s: %q", flag, got)
			}
		}
	}
}
