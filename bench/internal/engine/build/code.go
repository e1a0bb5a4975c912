package build

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/compiler"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/checkout"
	"example.com/gridlab/bench/internal/sys/proc"
	"example.com/gridlab/bench/internal/sys/textio"
)

// path returns its import path, without the test that it was compiled for.
func (l listing) path() string {
	importPath, _, _ := strings.Cut(l.ImportPath, " ")
	return importPath
}

// isOwn reports whether a package is the user's, and not Go's, a dependency's or a vendored copy of one.
func (t *Tree) isOwn(l listing) bool {
	isMain := slices.ContainsFunc(t.modules, func(m module) bool { return m.Path == l.Module.Path })
	isCopy := checkout.Within(l.Dir, t.Go.GOMODCACHE) || strings.HasSuffix(filepath.ToSlash(l.Dir), "/vendor/"+l.path())
	return !l.Standard && (isMain || !isCopy)
}

// moduleVersion is what -trimpath puts after the path of a module other than the main one.
var moduleVersion = textio.Pattern(`@v[^/]*`)

// Code says where the source of the tree's binaries is.
func (t *Tree) Code() subject.Code {
	code, folders := subject.Code{Root: t.Source, Names: map[string]string{}}, map[string]string{}
	for _, m := range t.modules {
		if checkout.Within(code.Root, m.Dir) {
			code.Root = m.Dir
		}
	}
	for _, l := range t.used {
		if code.Names[l.path()] = l.Name; t.isOwn(l) {
			folders[filepath.ToSlash(l.Dir)], folders[l.path()] = l.Dir, l.Dir
		}
	}
	code.Locate = func(file string) (string, bool) {
		dir := cmp.Or(folders[path.Dir(file)], folders[moduleVersion().ReplaceAllString(path.Dir(file), "")])
		return filepath.Join(dir, path.Base(file)), dir != ""
	}
	return code
}

// Decisions returns what the compiler decides in the user's own code, when it builds the package's tests.
func (p *Package) Decisions(ctx context.Context) ([]compiler.Decision, error) {
	t := p.Tree
	dir, err := NewFolder(t.GoScratch)
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	locate := t.Code().Locate
	log := compiler.Log{PathOf: func(name string) string {
		// The go command shortens a path to start from its own folder, unless -trimpath has replaced it.
		if path, isOwn := locate(filepath.ToSlash(name)); isOwn {
			return path
		} else if filepath.IsAbs(name) {
			return name
		}
		return filepath.Join(t.Dir, name)
	}}
	args := slices.Concat([]string{"test", "-c", "-vet=off", "-buildvcs=false", "-ldflags=-s -w", "-o", filepath.Join(dir, "test")}, t.Flags.build, t.toolFlags(), p.explainingFlags(), []string{p.ImportPath})
	result, err := t.runGo(ctx, toolchain{}, proc.Command{Args: args, Line: log.Read})
	if err == nil && result.Ending != proc.Finished {
		err = fmt.Errorf("the compiler does not say what it decides in %s: %s", p.ImportPath, result.Status)
	}
	return log.Decisions, err
}

// explainingFlags adds to the user's -gcflags, since only the last that matches a package counts.
func (p *Package) explainingFlags() (flags []string) {
	t := p.Tree
	for _, l := range t.used {
		if !t.isOwn(l) || l.path() != l.ImportPath || strings.HasSuffix(l.ImportPath, ".test") {
			continue
		}
		own := ""
		for _, flag := range t.toolFlags() {
			name, value, _ := cutFlag(flag)
			if pattern, value, _ := strings.Cut(value, "="); name == "gcflags" && t.matches(pattern, l) {
				own = value
			}
		}
		flags = append(flags, "-gcflags="+l.ImportPath+"="+compiler.Flags+" "+own)
	}
	return flags
}

// matches takes a pattern of the go command: all, a path or a folder, with ... for any text.
func (t *Tree) matches(pattern string, l listing) bool {
	name := l.ImportPath
	if strings.HasPrefix(pattern, ".") {
		pattern, name = filepath.ToSlash(filepath.Join(t.Dir, pattern)), filepath.ToSlash(l.Dir)
	}
	expression := strings.NewReplacer(`/\.\.\.`, `(/.*)?`, `\.\.\.`, `.*`).Replace(regexp.QuoteMeta(pattern))
	return pattern == "all" || regexp.MustCompile("^"+expression+"$").MatchString(name)
}
