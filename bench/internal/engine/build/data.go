package build

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/gridlab/bench/internal/sys/checkout"
)

// data returns the files and folders that a package's benchmarks may read, from its folder:
// testdata, what its tests embed, and what they name in strings. It says of each whether it
// is the tests' own. Any other may be part of the product, and so of the change.
func (p *Package) data() (names []string, isOwn map[string]bool) {
	candidates, isOwn := append(p.source.paths(p.Benchmarks()), "testdata"), map[string]bool{}
	for _, l := range p.Tree.used {
		if l.ImportPath == p.ImportPath {
			for _, name := range slices.Concat(l.TestEmbedFiles, l.XTestEmbedFiles) {
				candidates, isOwn[filepath.Clean(name)] = append(candidates, name), true
			}
		}
	}
	for i, name := range candidates {
		candidates[i] = filepath.Clean(name)
	}
	// A folder comes before what it holds.
	for _, name := range slices.Compact(slices.Sorted(slices.Values(candidates))) {
		path := filepath.Join(p.Dir, name)
		if _, err := os.Stat(path); err != nil && name != "testdata" || filepath.IsAbs(name) || !checkout.Within(path, p.Tree.root) || checkout.Within(p.Dir, path) {
			continue
		}
		isOwn[name] = isOwn[name] || slices.Contains(strings.Split(filepath.ToSlash(name), "/"), "testdata")
		if !slices.ContainsFunc(names, func(folder string) bool { return isOwn[folder] && checkout.Within(name, folder) }) {
			names = append(names, name)
		}
	}
	return names, isOwn
}

// buildsFrom reports whether anything at or under a path goes into the tree's code.
func (t *Tree) buildsFrom(path string) bool {
	return slices.ContainsFunc(t.used, func(l listing) bool {
		return checkout.Within(l.Dir, t.root) && !l.isTest() && slices.ContainsFunc(l.codeFiles(), func(name string) bool {
			return checkout.Within(filepath.Join(l.Dir, name), path)
		})
	})
}

// paths returns the strings in some functions, and in all that they use, as far as they may be
// paths. Strings in a row are joined too, as by filepath.Join. Of a pattern, its folder is kept.
func (s source) paths(functions []string) (paths []string) {
	for _, name := range s.reach(functions...) {
		for _, d := range s[name] {
			joined := ""
			for _, token := range d {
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

// transfer is where a file or a folder lies in the lead, and where in another tree.
type transfer struct{ from, to string }

// transfer follows links, since it is what they lead to that a benchmark reads.
func (p *Package) transfer(name string) transfer {
	resolved := func(of *Package) string {
		path := filepath.Join(of.Dir, name)
		if target, err := filepath.EvalSymlinks(path); err == nil && checkout.Within(target, of.Tree.root) {
			return target
		}
		return path
	}
	return transfer{resolved(p.lead), resolved(p)}
}

// replace makes each destination what its source is, even if that is missing. What was there
// is kept in a new folder under spare.
func replace(transfers []transfer, spare string) (undo func() error, err error) {
	kept, err := NewFolder(spare)
	move := func(from, to string) error {
		if err := errors.Join(os.RemoveAll(to), os.Rename(from, to)); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	for i := 0; i < len(transfers) && err == nil; i++ {
		if err = move(transfers[i].to, filepath.Join(kept, strconv.Itoa(i))); err == nil {
			err = checkout.CopyAll(transfers[i].from, transfers[i].to)
		}
	}
	return func() (err error) {
		for i, t := range slices.Backward(transfers) {
			err = errors.Join(err, move(filepath.Join(kept, strconv.Itoa(i)), t.to))
		}
		return err
	}, err
}
