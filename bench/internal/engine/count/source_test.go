package count

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/records"
)

// fileOf writes a function with some results and a body, whose first line is line 3.
func fileOf(t *testing.T, results, body string) build.CountedFile {
	t.Helper()
	path := filepath.Join(t.TempDir(), "f.go")
	if err := os.WriteFile(path, fmt.Appendf(nil, "package p\nfunc f() %s {\n%s\n}\n", results, body), 0o666); err != nil {
		t.Fatal(err)
	}
	return build.CountedFile{Path: path, Package: "p", Name: "f.go"}
}

func TestOnlyWhatSurelyFailsIsAFailure(t *testing.T) {
	for body, want := range map[string]failure{
		`return 0, errors.New("no")`:                        makesError,
		`return 0, fmt.Errorf("no")`:                        makesError,
		`return 0, &SyntaxError{Line: 1}`:                   makesError,
		`return 0, io.ErrUnexpectedEOF`:                     makesError,
		`return 0, errVersion`:                              makesError,
		`return 0, newParseError(1)`:                        makesError,
		`panic("no")`:                                       makesError,
		`if err := g(); err != nil { return 0, wrap(err) }`: passesErrorOn,
		`if err != nil { return }`:                          passesErrorOn,
		`return 0, io.EOF`:                                  endOfInput,
		`if err != nil { return 0, nil }`:                   noFailure,
		`if err != nil { g() } else { return 0, err }`:      noFailure,
		`return 0, err`:                                     noFailure,
		`return 0, ctx.Err()`:                               noFailure,
		`return 0, errors.Join(a, b)`:                       noFailure,
		`return g()`:                                        noFailure,
		`g(func() T { return T{} })`:                        noFailure,
	} {
		all := readStatements(fileOf(t, "(n int, err error)", body).Path)
		if got := all[len(all)-1].failure; got != want {
			t.Errorf("%s: got %v, want %v", body, got, want)
		}
	}
}

func TestStatementsAreThoseOfCoverage(t *testing.T) {
	var got []string
	for _, s := range readStatements(fileOf(t, "", "for i := 0; i < 3; i++ {\nif x := g(); x {\n} else if y { // why\n}\n}\nselect {\ncase <-c:\ng(1,\n2)\n}").Path) {
		got = append(got, fmt.Sprint(s.line, " ", s.text))
	}
	if want := []string{"3 for i := 0; i < 3; i++ {", "4 if x := g(); x {", "5 if y { // why", "8 select {", "10 g(1,"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

// ran gives each line of a body, from line 3 on, a block with its count.
func ran(file build.CountedFile, counts ...float64) profile {
	p := profile{}
	for i, count := range counts {
		p.add(profile{{file, "", position{3 + i, 1}, position{4 + i, 1}, 1}: count}, 1)
	}
	return p
}

func TestLinesAreFollowedThroughEdits(t *testing.T) {
	for name, c := range map[string]struct {
		old, new      string
		before, after []float64
		want, fails   string
	}{
		"shifted":  {"a()\nb()", "c()\na()\nb()", []float64{1, 10}, []float64{1, 1, 20}, "f.go:5 10 20; f.go:3 0 1", ""},
		"edited":   {"a(1)\nb()", "a(2)\nb()", []float64{5, 1}, []float64{5, 1}, "", ""},
		"moved":    {"a()\nb()\nc()", "b()\nc()\na()", []float64{7, 1, 2}, []float64{1, 2, 7}, "", ""},
		"together": {"a()\nb()", "a()\nb()", []float64{1, 1}, []float64{2, 2}, "f.go:3 1 2", ""},
		"deleted":  {"a()\nb()", "b()", []float64{9, 1}, []float64{1}, "f.go:3 (old) 9 0", ""},
		"refused":  {"a()\nreturn nil", "a()\nreturn errNo", []float64{9, 1}, []float64{1, 1}, "f.go:3 9 1; f.go:4 0 1; f.go:4 (old) 1 0", "f.go:4"},
		"sooner":   {"a()\nreturn errLate", "return errSoon\nb()\nreturn errLate", []float64{1, 1}, []float64{1}, "f.go:3 0 1; f.go:3 (old) 1 0; f.go:5 1 0", ""},
	} {
		old, other, l := fileOf(t, "error", c.old), fileOf(t, "error", c.new), NewLines(nil)
		before, after := ran(old, c.before...), ran(other, c.after...)
		lines := l.pair(l.ratesIn(before, isOwn), l.ratesIn(after, isOwn), &build.Tree{}, &build.Tree{})
		var got []string
		for _, shown := range mostChanged(lines, before, after) {
			got = append(got, fmt.Sprint(shown.Place, map[bool]string{true: " (old)"}[shown.IsGone], " ", shown.Old, " ", shown.New))
		}
		fails := ""
		if line, is := newFailure(lines); is {
			fails = line.place()
		}
		if strings.Join(got, "; ") != c.want || fails != c.fails {
			t.Errorf("%s: got %q, which fails at %q", name, got, fails)
		}
	}
}

func TestAnotherPackageIsShownAsAWhole(t *testing.T) {
	library := build.CountedFile{Package: "strings"}
	got := mostChanged(nil, ran(library, 10, 20), ran(library, 10, 50))
	if want := []records.CountedLine{{Place: "strings", Old: 30, New: 60}}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
