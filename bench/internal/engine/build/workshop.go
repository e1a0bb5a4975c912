// Package build turns variants of a user's Go module into test binaries. It knows git and the
// go command.
//
// A [Workshop] holds what one command builds. Each variant becomes a [Tree]: a copy of one
// revision, with its own settings. A tree's packages are linked anew for every round.
//
// Nothing of ours outlives a command. A copy has the same path in each run, so Go's own build
// cache serves the next one.
package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/gridlab/bench/internal/sys/checkout"
	"example.com/gridlab/bench/internal/sys/progress"
	"example.com/gridlab/bench/internal/sys/scratch"
)

// Choice says which benchmarks to build, and how.
type Choice struct {
	// Dir is the folder from which Patterns name packages, as they do for go test.
	Dir      string
	Patterns []string
	Flags    Flags
	// Command is the user's command line.
	Command string
}

// Workshop builds in temporary folders until it is closed.
type Workshop struct {
	Choice
	// Notes are what a reader of the results should know about how they were built.
	Notes []string

	meter *progress.Meter
	// temporary has a folder under each parent that needs one. scratch is the path of the first.
	temporary map[string]*scratch.Dir
	scratch   string
	// repository is the one that is copied. The lead is the copy that says which packages there are.
	repository checkout.Repository
	lead       *Tree
	// crossed has a further copy of a tree, by that tree and the one whose tests it takes.
	crossed map[[2]*Tree]*Tree
	// nested has the folders of the modules with benchmarks that the patterns leave out.
	nested []string
}

// Open makes the temporary folder.
func Open(choice Choice, meter *progress.Meter) (w *Workshop, err error) {
	if len(choice.Patterns) == 0 {
		choice.Patterns = []string{everything}
	}
	if i := slices.IndexFunc(choice.Patterns, func(pattern string) bool { return strings.HasSuffix(pattern, "_test.go") }); i >= 0 {
		return nil, fmt.Errorf("%s is a file; name its package, and choose benchmarks with --bench", choice.Patterns[i])
	}
	w = &Workshop{Choice: choice, meter: meter, temporary: map[string]*scratch.Dir{}, crossed: map[[2]*Tree]*Tree{}}
	if w.Dir, err = realPath(w.Dir); err != nil {
		return nil, err
	}
	w.scratch, err = w.scratchIn("")
	return w, err
}

// Close removes all that was built.
func (w *Workshop) Close() {
	for _, dir := range w.temporary {
		dir.Remove()
	}
}

// scratchIn returns a temporary folder's path without links, as the go command prints it.
// The same project gets the same path in each run, unless another run holds that.
func (w *Workshop) scratchIn(parent string) (string, error) {
	parent = cmp.Or(parent, os.TempDir())
	if w.temporary[parent] == nil {
		dir, err := scratch.NewIn(parent, shortHash(w.Dir))
		if err != nil {
			return "", err
		}
		w.temporary[parent] = dir
	}
	return realPath(w.temporary[parent].Path)
}

func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// Note says a thing once.
func (w *Workshop) Note(format string, words ...any) {
	if text := fmt.Sprintf(format, words...); !slices.Contains(w.Notes, text) {
		w.Notes = append(w.Notes, text)
	}
}

// Here builds the working tree where it is.
func (w *Workshop) Here(ctx context.Context) (t *Tree, err error) {
	t = &Tree{Revision: workingTree, Flags: w.Flags.clone(), Dir: w.Dir, Source: w.Dir}
	if err := w.configure(ctx, t); err != nil {
		return nil, err
	}
	if err := w.list(ctx, t, false); err != nil {
		return nil, err
	}
	if err := t.listUsed(ctx); err != nil {
		return nil, err
	}
	return t, w.build(ctx, t, false)
}

// Build links the packages of a comparison's trees. Only the old side may have some that fail.
func (w *Workshop) Build(ctx context.Context, trees []*Tree) error {
	for _, t := range slices.Concat(trees[1:], trees[:1]) {
		if err := w.build(ctx, t, t == trees[0]); err != nil {
			return err
		}
	}
	return nil
}

// build links the packages that may have a chosen benchmark. If lenient is set, one that
// fails is marked as broken, and the others go on.
func (w *Workshop) build(ctx context.Context, t *Tree, lenient bool) error {
	t.Packages = slices.DeleteFunc(t.Packages, func(p *Package) bool { return len(p.Functions()) == 0 })
	return w.meter.During("building "+t.String(), func() error {
		return inParallel(t.Packages, func(p *Package) error {
			if w.tryLink(ctx, p); p.Broken != "" && !lenient && ctx.Err() == nil {
				return p.cannotBuild(errors.New(p.Broken))
			}
			return ctx.Err()
		})
	})
}

func (w *Workshop) tryLink(ctx context.Context, p *Package) {
	if p.Broken == "" {
		if err := p.link(ctx, plainLayout); err != nil {
			p.Broken = w.Plain(err).Error()
		}
	}
}

// Link builds packages of any trees in the plain layout, and marks those that fail as broken.
func (w *Workshop) Link(ctx context.Context, packages []*Package) error {
	return w.meter.During("building", func() error {
		return inParallel(packages, func(p *Package) error {
			w.tryLink(ctx, p)
			return ctx.Err()
		})
	})
}

// plainLayout is the one that go test gives. Any other is a seed for the linker's -randlayout.
const plainLayout = -1

// Relink gives packages the plain layout, or a random one that is the same for all. Where code lies
// can alone change its speed.
func Relink(ctx context.Context, packages []*Package, plain bool) error {
	layout := plainLayout
	if !plain {
		layout = 1 + rand.IntN(1<<30)
	}
	return inParallel(packages, func(p *Package) error { return p.cannotBuild(p.link(ctx, layout)) })
}

func inParallel(packages []*Package, work func(*Package) error) error {
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for _, p := range packages {
		workers.Go(func() error { return work(p) })
	}
	return workers.Wait()
}

// Plain takes the temporary folders out of a message, which leaves the user's own paths.
func (w *Workshop) Plain(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	return errors.New(w.PlainText(err.Error()))
}

// PlainText does the same for any text.
func (w *Workshop) PlainText(text string) string {
	return regexp.MustCompile(regexp.QuoteMeta(w.scratch)+`.\d\d+\b`).ReplaceAllString(text, "")
}
