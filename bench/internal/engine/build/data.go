package build

import (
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
	candidates, isOwn := append(pathsIn(p.source.forBenchmarks), "testdata"), map[string]bool{}
	for _, name := range p.embeddedByTests() {
		candidates, isOwn[filepath.Clean(name)] = append(candidates, name), true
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

// changedData returns the files that differ in another version of the package, from its folder. lent goes
// with the tests, and kept stays with its side.
func (p *Package) changedData(other *Package) (lent, kept []string) {
	names, isOwn := p.data()
	for _, name := range names {
		from, to := p.resolved(name), other.resolved(name)
		isCode := p.Tree.buildsFrom(from) || other.Tree.buildsFrom(to)
		if isCode && !isOwn[name] {
			continue
		}
		files := p.Tree.changedUnder(from, other.Tree, to)
		if !isCode && (isOwn[name] || !exists(to)) && checkout.Within(to, other.Tree.root) {
			for _, file := range files {
				lent = append(lent, filepath.Join(name, file))
			}
		} else if len(files) > 0 {
			kept = append(kept, filepath.ToSlash(name))
		}
	}
	return lent, kept
}

// mayName reports whether any of some paths is a file, a folder above it, or the start of its name.
func mayName(paths []string, file string) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		return strings.Trim(path, "./") != "" && (checkout.Within(file, path) || strings.HasPrefix(filepath.Base(file), path))
	})
}

// readers returns the functions that may read any of some files, since the test code that they use names one. A
// file that the tests neither name nor embed is found in some other way, and so counts for all.
func (p *Package) readers(files []string, codeOf func(function string) []string) []string {
	if len(files) == 0 {
		return nil
	}
	all := slices.Concat(pathsIn(p.source.all), p.embeddedByTests())
	if slices.ContainsFunc(files, func(file string) bool { return !mayName(all, file) }) {
		return p.Benchmarks()
	}
	return p.naming(files, codeOf)
}

// naming returns the functions whose test code may name any of some files.
func (p *Package) naming(files []string, codeOf func(function string) []string) []string {
	return slices.DeleteFunc(p.Benchmarks(), func(function string) bool {
		code := codeOf(function)
		own := pathsIn(code)
		return code != nil && !slices.ContainsFunc(files, func(file string) bool { return mayName(own, file) })
	})
}

func (p *Package) embeddedByTests() (names []string) {
	for _, l := range p.Tree.used {
		if l.ImportPath == p.ImportPath {
			names = slices.Concat(l.TestEmbedFiles, l.XTestEmbedFiles)
		}
	}
	return names
}

// buildsFrom reports whether anything at or under a path goes into the tree's code.
func (t *Tree) buildsFrom(path string) bool {
	return slices.ContainsFunc(t.used, func(l listing) bool {
		return checkout.Within(l.Dir, t.root) && !l.isTest() && slices.ContainsFunc(l.codeFiles(), func(name string) bool {
			return checkout.Within(filepath.Join(l.Dir, name), path)
		})
	})
}

// pathsIn returns the strings among some tokens, as far as they may be paths. Strings in a row are
// joined too, as by filepath.Join. Of a pattern, its folder is kept.
func pathsIn(tokens []string) (paths []string) {
	joined := ""
	for _, token := range tokens {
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
		// A long list of strings is no path.
		const longest = 1024
		if len(joined) > longest {
			joined = ""
		}
		joined = filepath.Join(joined, text)
		paths = append(paths, text, joined)
	}
	return paths
}

// resolved returns the path of a file of the package. It follows links, since it is what they lead to
// that a benchmark reads.
func (p *Package) resolved(name string) string {
	path := filepath.Join(p.Dir, name)
	if target, err := filepath.EvalSymlinks(path); err == nil && checkout.Within(target, p.Tree.root) {
		return target
	}
	return path
}
