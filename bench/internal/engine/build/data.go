package build

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/gridlab/bench/internal/sys/checkout"
)

// data returns the files and folders that a package's benchmarks may read, from its folder:
// testdata, what its tests embed, and what they name in strings.
func (p *Package) data() (names []string) {
	candidates := append(p.source.paths(p.benchmarks()), "testdata")
	for _, l := range p.Tree.used {
		if l.ImportPath == p.ImportPath {
			candidates = slices.Concat(candidates, l.TestEmbedFiles, l.XTestEmbedFiles)
		}
	}
	for i, name := range candidates {
		candidates[i] = filepath.Clean(name)
	}
	// A folder comes before what it holds.
	for _, name := range slices.Compact(slices.Sorted(slices.Values(candidates))) {
		path := filepath.Join(p.Dir, name)
		if _, err := os.Stat(path); err != nil && name != "testdata" || filepath.IsAbs(name) || !p.Tree.holdsNoCode(path) {
			continue
		}
		if !slices.ContainsFunc(names, func(folder string) bool { return checkout.Within(name, folder) }) {
			names = append(names, name)
		}
	}
	return names
}

// holdsNoCode reports whether a path in the tree can be replaced without hiding a change to
// what is measured. Source files under testdata are data.
func (t *Tree) holdsNoCode(path string) bool {
	if !checkout.Within(path, t.root) || slices.ContainsFunc(t.used, func(l listing) bool {
		return checkout.Within(l.Dir, t.root) && !l.isTest() && slices.ContainsFunc(l.codeFiles(), func(name string) bool {
			return checkout.Within(filepath.Join(l.Dir, name), path) && !inTestdata(strings.TrimPrefix(l.Dir, t.Source))
		})
	}) {
		return false
	}
	found := false
	_ = filepath.WalkDir(path, func(path string, _ fs.DirEntry, _ error) error {
		if found = isSource(path) && !inTestdata(strings.TrimPrefix(path, t.Source)); found {
			return fs.SkipAll
		}
		return nil
	})
	return !found
}

func inTestdata(path string) bool {
	return slices.Contains(strings.Split(filepath.ToSlash(path), "/"), "testdata")
}

// paths returns the strings in some functions, and in all that they use, as far as they may be
// paths. Strings in a row are joined too, as by filepath.Join. Of a pattern, its folder is kept.
func (s source) paths(functions []string) (paths []string) {
	for _, name := range s.reach(functions...) {
		for _, d := range s[name] {
			joined := ""
			for _, token := range d.tokens {
				text, err := strconv.Unquote(token)
				if err != nil || token[0] == '\'' {
					if token != "," {
						joined = ""
					}
					continue
				}
				if at := strings.IndexAny(text, "*?%"); at >= 0 {
					text, _ = filepath.Split(text[:at])
				}
				joined = filepath.Join(joined, text)
				paths = append(paths, text, joined)
			}
		}
	}
	return paths
}
