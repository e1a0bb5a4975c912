package build

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"example.com/gridlab/bench/internal/sys/checkout"
)

// Package is a package of a tree.
type Package struct {
	listing
	Tree *Tree
	// Binary is the path of its test binary.
	Binary string
	// Broken is why it has none.
	Broken error
	// Removed names the chosen benchmark functions that it lost by taking another tree's tests.
	Removed []string

	source source
	// layout is the seed of the binary's layout, or 0 before it is built.
	layout int
}

// listing is what go list says of a package.
type listing struct {
	ImportPath, Dir                              string
	GoFiles, CgoFiles, TestGoFiles, XTestGoFiles []string
}

func (l listing) testFiles() []string { return slices.Concat(l.TestGoFiles, l.XTestGoFiles) }

func (t *Tree) goList(ctx context.Context, patterns []string, flags ...string) (all []listing, err error) {
	args := slices.Concat([]string{"list", "-buildvcs=false", "-json=ImportPath,Dir,GoFiles,CgoFiles,TestGoFiles,XTestGoFiles"}, flags, t.Flags.build)
	output, err := t.goCommand(ctx, slices.Concat(args, []string{"--"}, patterns)...)
	for decoder := json.NewDecoder(bytes.NewReader(output)); err == nil && decoder.More(); {
		var l listing
		if err = decoder.Decode(&l); len(l.GoFiles)+len(l.CgoFiles)+len(l.testFiles()) > 0 {
			all = append(all, l)
		}
	}
	return all, err
}

// list finds the packages that the user named. If lenient is set, the tree may lack them.
func (w *Workshop) list(ctx context.Context, t *Tree, lenient bool) error {
	patterns := slices.Clone(w.Patterns)
	for i, pattern := range patterns {
		if filepath.IsAbs(pattern) && t.files != nil {
			patterns[i] = checkout.Mirrored(t.root, pattern)
		}
	}
	listings, err := t.goList(ctx, patterns, "-e="+strconv.FormatBool(lenient))
	if err == nil && len(listings) == 0 && !lenient {
		err = fmt.Errorf("%s matches no package", strings.Join(w.Patterns, " "))
	}
	for _, l := range listings {
		t.Packages = append(t.Packages, w.newPackage(t, l))
	}
	return err
}

func (w *Workshop) newPackage(t *Tree, l listing) *Package {
	p := &Package{listing: l, Tree: t}
	source, err := readSource(l.Dir, l.testFiles())
	p.source, p.Broken = source, w.Plain(err)
	return p
}

// benchmarks returns the benchmark functions but for those that --bench plainly rules out.
func (p *Package) benchmarks() []string {
	bench := p.Tree.Flags.Bench
	first, _, _ := strings.Cut(bench, "/")
	return slices.DeleteFunc(p.source.benchmarks(), func(function string) bool {
		matched, err := regexp.MatchString(first, function)
		return !matched && err == nil && !strings.Contains(bench[len(first):], "|")
	})
}

func (p *Package) cannotBuild(cause error) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("cannot build %s in %s: %w", p.ImportPath, p.Tree.Label, cause)
}

// link builds the test binary with its functions in an order that follows from layout.
func (p *Package) link(ctx context.Context, layout int) error {
	t := p.Tree
	if p.layout == layout || p.layout != 0 && !t.variesLayout() {
		return nil
	}
	// Each layout gets a new folder, so that nothing about its path stays with one side.
	dir, err := NewFolder(t.GoScratch)
	if err != nil {
		return err
	}
	if p.Binary != "" {
		_ = os.RemoveAll(filepath.Dir(p.Binary))
	}
	p.Binary = filepath.Join(dir, path.Base(p.ImportPath)+".test")
	if runtime.GOOS == "windows" {
		p.Binary += ".exe"
	}
	// Leaving out the symbols and the debugging data, as go test does, saves time.
	linker := strings.TrimSpace(t.Flags.linker + " -s -w")
	if t.variesLayout() {
		linker += fmt.Sprintf(" -randlayout=%d", layout)
	}
	args := slices.Concat([]string{"test", "-c", "-vet=off", "-buildvcs=false", "-o", p.Binary, "-ldflags=" + linker}, t.Flags.build, []string{p.ImportPath})
	if _, err := t.goCommand(ctx, args...); err != nil {
		return err
	}
	p.layout = layout
	return nil
}
