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
func (w *Workshop) Copies(ctx context.Context, variants Variants) (trees []*Tree, err error) {
	if w.repository, err = checkout.Find(ctx, w.Dir); err != nil {
		return nil, err
	}
	if trees, err = w.resolve(ctx, variants); err != nil {
		return nil, err
	}
	w.lead = trees[1]
	for _, t := range slices.Concat(trees[1:], trees[:1]) {
		if err := w.prepare(ctx, t, nil); err != nil {
			return nil, fmt.Errorf("in %s: %w", t, err)
		}
	}
	// A result folder stands for one side: the working tree, if that is a new one.
	if i := slices.IndexFunc(trees[1:], (*Tree).IsWorkingTree); i >= 0 {
		return trees, w.keepEdits(ctx, trees[1+i])
	}
	return trees, w.addWritten(ctx, trees)
}

// prepare gives a tree its files and its packages. It takes the files from an original, if there is one.
func (w *Workshop) prepare(ctx context.Context, t, original *Tree) error {
	// Go's build cache goes by these paths, so they are the same in every run. They are equally long,
	// since a benchmark may handle its own path.
	for slot := 0; t.root == "" || exists(t.root); slot++ {
		t.root = filepath.Join(w.scratch, fmt.Sprintf("%02d", slot))
	}
	t.Dir, t.Source = checkout.Mirrored(t.root, w.Dir), checkout.Mirrored(t.root, string(w.repository))
	return w.meter.During("copying "+t.String(), func() (err error) {
		if original != nil {
			t.files, err = original.files.Clone(t.root)
		} else {
			t.files, err = w.repository.Copy(ctx, t.commit, t.root, t.edits)
		}
		if err != nil {
			return err
		}
		if err := w.settle(ctx, t); err != nil {
			return err
		}
		return w.read(ctx, t)
	})
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// settle makes the go command work in a copy as it does in the user's folder.
func (w *Workshop) settle(ctx context.Context, t *Tree) error {
	if len(t.files.LeftOut) > 0 {
		w.Note("benchmarks do not see %s: what is that large is copied only if Go code names it", human.Listed(t.files.LeftOut))
	}
	for _, submodule := range t.files.Unfetched {
		w.Note("the submodule %s is empty in %s; if it is needed, check that revision out once and run git submodule update --init --recursive", submodule, t.Revision)
	}
	// The user's folder may be newer than the revision.
	if err := os.MkdirAll(t.Dir, 0o777); err != nil {
		return err
	}
	t.Flags = w.Flags.clone()
	if err := t.Flags.override(t.Settings); err != nil {
		return err
	}
	t.anchorEnv(w.repository)
	if err := w.configure(ctx, t); err != nil {
		return err
	}
	return errors.Join(t.trimWorkspace(), t.anchorFlags(w.Dir))
}

// read finds a tree's packages, and makes them ready to be built.
func (w *Workshop) read(ctx context.Context, t *Tree) error {
	if err := w.list(ctx, t, t != w.lead); err != nil {
		return err
	}
	if err := w.follow(ctx, t); err != nil || len(t.Packages) == 0 {
		return err
	}
	for _, p := range t.Packages {
		if err := t.files.Add(ctx, p.Dir); err != nil {
			return err
		}
	}
	if err := t.listUsed(ctx); err != nil {
		return err
	}
	return errors.Join(w.checkOwnCode(ctx, t), t.stampNative())
}

// checkOwnCode fails if a copy reaches back into the repository, since all sides would then
// have the same code, and any change to it would pass. It notes code that is in no commit.
func (w *Workshop) checkOwnCode(ctx context.Context, t *Tree) error {
	for _, l := range t.used {
		within := func(dir string) bool { return checkout.Within(l.Dir, dir) }
		if within(string(w.repository)) && !slices.ContainsFunc([]string{w.scratch, t.Go.GOMODCACHE, t.Go.GOROOT}, within) {
			return fmt.Errorf("go.mod or go.work names %s by an absolute path, so every revision would use it as it is now; make the path relative", l.Dir)
		}
	}
	if t.commit == "" {
		return nil
	}
	ignored, err := w.repository.Ignored(ctx)
	borrowed := slices.DeleteFunc(ignored, func(name string) bool {
		path := filepath.Join(t.Source, name)
		return !slices.ContainsFunc(t.used, func(l listing) bool {
			return checkout.Within(l.Dir, path) || isSource(name) && !strings.HasPrefix(name, "go.work") && l.Dir == filepath.Dir(path)
		}) || isSource(name) && !sameFiles(path, filepath.Join(string(w.repository), name)) // the commit has its own
	})
	if len(borrowed) > 0 {
		w.Note("git ignores %s, so %s was built with that code as it is now, and a change to it does not show", human.Listed(borrowed), t.Revision)
	}
	return err
}

func isSource(name string) bool {
	return slices.Contains(strings.Fields(".go .s .S .c .cc .cpp .cxx .m .h .hh .hpp .inc .a .so .syso .pgo .mod .sum .work"), filepath.Ext(name))
}
