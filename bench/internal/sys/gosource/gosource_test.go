package gosource

import (
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func wordsOf(t *testing.T, text string) (all []string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.go")
	if err := os.WriteFile(path, []byte("package a\n"+text), 0o666); err != nil {
		t.Fatal(err)
	}
	file, err := Parse(token.NewFileSet(), path)
	if err != nil {
		t.Fatal(err)
	}
	for _, words := range file.Parts() {
		all = append(all, words...)
	}
	return all
}

func TestOnlyCommentsAndLayoutAreLeftOut(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"func f() { g(1, 2); h() }", "// f is new.\nfunc f() {\r\n\tg(\n1, // one\n2,\n)\n\n\th()\n}", true},
		{"func f() {}", "//go:generate stringer\nfunc f() {}", true},
		{"var (\n\ta = 1\n\tb = 2\n)", "var a = 1\nvar b = 2", true},
		{"func f() { for i++; ; {} }", "func f() { for ; ; i++ {} }", false},
		{"func f() { return\ng() }", "func f() { return g() }", false},
		{"func f() {}", "//go:noinline\n\nfunc f() {}", false},
		{"//go:noinline\nfunc f() {}\nfunc g() {}", "func f() {}\n//go:noinline\nfunc g() {}", false},
		{"type T struct{ A int `json:\"a\"` }", "type T struct{ A int `json:\"-\"` }", false},
	} {
		if a, b := wordsOf(t, c.a), wordsOf(t, c.b); slices.Equal(a, b) != c.same {
			t.Errorf("%q\n%q", a, b)
		}
	}
}
