package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/sys/checkout"
	"example.com/gridlab/bench/internal/sys/human"
)

// Copies makes a copy of each variant, for [Workshop.Build], and returns the old side first.
// The working tree is copied too, so that benchmarks cannot change it, and editing it cannot change them.
func (w *Workshop) Copies(ctx context.Context, variants Variants) ([]*Tree, error) {
	repository, err := checkout.Find(ctx, w.Dir)
	if err != nil {
		return nil, err
	}
	trees, err := w.resolve(ctx, repository, variants)
	if err != nil {
		return nil, err
	}
	for i, t := range trees {
		t.root = w.rootOf(i)
		if err := w.meter.During("copying "+t.Revision, func() error { return w.copy(ctx, repository, t) }); err != nil {
			return nil, fmt.Errorf("in %s: %w", t, err)
		}
	}
	// The first new side says which packages and tests there are, so it leads.
	lead := trees[1]
	for _, t := range slices.Concat(trees[1:], trees[:1]) {
		if err := w.meter.During("reading "+t.String(), func() error { return w.read(ctx, repository, lead, t, variants.Tests) }); err != nil {
			return nil, fmt.Errorf("in %s: %w", t, err)
		}
	}
	return trees, nil
}

// rootOf returns the folder of a copy. Go's build cache goes by these paths, so they are the same in
// every run. They are equally long, since a benchmark may handle its own path.
func (w *Workshop) rootOf(slot int) string {
	return filepath.Join(w.scratch, fmt.Sprintf("%02d", slot))
}

// copy makes a tree's files.
func (w *Workshop) copy(ctx context.Context, repository checkout.Repository, t *Tree) (err error) {
	t.Dir, t.Source = checkout.Mirrored(t.root, w.Dir), checkout.Mirrored(t.root, string(repository))
	if t.files, err = repository.Copy(ctx, t.commit, t.root); err != nil {
		return err
	}
	if len(t.files.LeftOut) > 0 {
		w.note("benchmarks do not see %s: what is that large is copied only if Go code names it", human.Listed(t.files.LeftOut))
	}
	for _, submodule := range t.files.Unfetched {
		w.note("the submodule %s is empty in %s; if it is needed, check that revision out once and run git submodule update --init --recursive", submodule, t.Revision)
	}
	// The user's folder may be newer than the revision.
	if err := os.MkdirAll(t.Dir, 0o777); err != nil {
		return err
	}
	t.anchorEnv(repository)
	if err := w.configure(ctx, t); err != nil {
		return err
	}
	return t.anchorFlags(w.Dir)
}

// read finds a tree's packages, and makes them ready to be built.
func (w *Workshop) read(ctx context.Context, repository checkout.Repository, lead, t *Tree, tests Tests) (err error) {
	if err := w.list(ctx, t, t != lead); err != nil {
		return err
	}
	if t != lead {
		if err := w.follow(ctx, lead, t); err != nil {
			return err
		}
		if t.findStranded(lead); len(t.Packages) == 0 {
			return nil
		}
	}
	for _, p := range t.Packages {
		if err := t.files.Add(ctx, p.Dir); err != nil {
			return err
		}
	}
	if t.used, err = t.listUsed(ctx); err != nil {
		return err
	}
	if err := errors.Join(w.checkOwnCode(ctx, repository, t), t.stampNative()); err != nil {
		return err
	}
	return w.shareTests(ctx, lead, t, tests)
}

// checkOwnCode fails if a copy reaches back into the repository, since all sides would then
// have the same code, and any change to it would pass. It notes code that is in no commit.
func (w *Workshop) checkOwnCode(ctx context.Context, repository checkout.Repository, t *Tree) error {
	for _, l := range t.used {
		within := func(dir string) bool { return checkout.Within(l.Dir, dir) }
		if within(string(repository)) && !slices.ContainsFunc([]string{w.scratch, t.Go.GOMODCACHE, t.Go.GOROOT}, within) {
			return fmt.Errorf("go.mod or go.work names %s by an absolute path, so every revision would use it as it is now; make the path relative", l.Dir)
		}
	}
	if t.commit == "" {
		return nil
	}
	ignored, err := repository.Ignored(ctx)
	borrowed := slices.DeleteFunc(ignored, func(name string) bool {
		path := filepath.Join(t.Source, name)
		return !slices.ContainsFunc(t.used, func(l listing) bool {
			return checkout.Within(l.Dir, path) || isSource(name) && !strings.HasPrefix(name, "go.work") && l.Dir == filepath.Dir(path)
		}) || isSource(name) && !sameFiles(path, filepath.Join(string(repository), name)) // the commit has its own
	})
	if len(borrowed) > 0 {
		w.note("git ignores %s, so %s was built with that code as it is now, and a change to it does not show", human.Listed(borrowed), t.Revision)
	}
	return err
}

func isSource(name string) bool {
	return slices.Contains(strings.Fields(".go .s .S .c .cc .cpp .cxx .m .h .hh .hpp .inc .a .so .syso .pgo .mod .sum .work"), filepath.Ext(name))
}
