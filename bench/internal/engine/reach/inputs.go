package reach

import (
	"crypto/sha256"
	"fmt"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/build"
)

// An Analyser reads each version of a package once, however many programs have it.
type Analyser struct {
	positions *token.FileSet
	digests   map[*build.Unit]digest
	packages  map[digest]*pkg
	surveys   map[digest]*survey
	// naming has the files of data that name another file, by that one's path.
	naming map[string][]string
	// reached has the functions that any benchmark so far may run, as [place] names them.
	reached map[string]bool
}

// NewAnalyser returns one that has read nothing.
func NewAnalyser() *Analyser {
	return &Analyser{token.NewFileSet(), map[*build.Unit]digest{}, map[digest]*pkg{}, map[digest]*survey{}, map[string][]string{}, map[string]bool{}}
}

type digest [sha256.Size]byte

func digestOf(words ...string) digest {
	hash := sha256.New()
	for _, word := range words {
		fmt.Fprint(hash, len(word), " ", word)
	}
	return digest(hash.Sum(nil))
}

func (d digest) String() string { return string(d[:]) }

// digestOfUnit covers a package's files, and those of all that it imports.
func (a *Analyser) digestOfUnit(u *build.Unit) digest {
	if known, isKnown := a.digests[u]; isKnown {
		return known
	}
	words, files := []string{u.Path, u.GoVersion, u.Release}, slices.Concat(u.GoFiles, u.NativeFiles, u.EmbedFiles)
	for _, path := range slices.Sorted(maps.Keys(u.Imports)) {
		words = append(words, a.digestOfUnit(u.Imports[path]).String())
	}
	if u.Release == "" {
		files = contents(u.Dir, files)
	}
	a.digests[u] = digestOf(append(words, files...)...)
	return a.digests[u]
}

func (a *Analyser) digestOfProgram(program build.Program) digest {
	var words []string
	for _, u := range program.Units {
		words = append(words, a.digestOfUnit(u).String())
	}
	return digestOf(words...)
}

// digestOfTests covers a program's test files, and what its package embeds.
func digestOfTests(program build.Program) digest {
	var words []string
	for _, u := range program.Units {
		if tests := slices.DeleteFunc(slices.Clone(u.GoFiles), isProduct); len(tests) > 0 {
			words = append(words, contents(u.Dir, slices.Concat(tests, u.EmbedFiles))...)
		}
	}
	return digestOf(words...)
}

func isProduct(file string) bool { return !strings.HasSuffix(file, "_test.go") }

// contents returns the name and the text of each file. One that is missing has no text.
func contents(dir string, names []string) (words []string) {
	for _, name := range names {
		text, _ := os.ReadFile(filepath.Join(dir, name))
		words = append(words, name, string(text))
	}
	return words
}

// differ reports whether something is not the same for all programs.
func differ[T comparable](programs []build.Program, of func(build.Program) T) bool {
	first := of(programs[0])
	return slices.ContainsFunc(programs[1:], func(p build.Program) bool { return of(p) != first })
}

// findReasonOfAll says why the sides differ for every benchmark in a way that names cannot show, or is "".
func (c *Choice) findReasonOfAll() string {
	for _, p := range c.programs {
		if len(p.Units) == 0 {
			return "not every side has its package"
		}
	}
	for _, p := range c.programs {
		for _, what := range slices.Sorted(maps.Keys(p.Recipe)) {
			if p.Recipe[what] != c.programs[0].Recipe[what] {
				return "the sides differ in " + what
			}
		}
		// C may call anything, and a profile goes by lines.
		hasCgo := slices.ContainsFunc(p.Units, func(u *build.Unit) bool { return u.HasCgo && !c.isLibrary(u) })
		if (hasCgo || p.Guided) && c.hasOtherCode {
			return "its program has cgo or PGO, and its code changed"
		}
		includes := slices.ContainsFunc(p.Units, func(u *build.Unit) bool { return u.IncludesOthers })
		if (includes || p.Guided) && len(c.inputs) > 0 {
			return "its build may read " + c.inputs[0] + ", which changed"
		}
	}
	return ""
}
