package build

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/sys/checkout"
)

// Variant is a column of a comparison, as the user typed it.
type Variant struct {
	// Revision is "" for the working tree.
	Revision string
}

const workingTree = "the working tree"

// Variants builds each variant in a copy. The first is the old side. The working tree is
// copied too, so that benchmarks cannot change it, and editing it cannot change them.
func (w *Workshop) Variants(ctx context.Context, variants []Variant) (trees []*Tree, err error) {
	repository, err := checkout.Find(ctx, w.Dir)
	if err != nil {
		return nil, err
	}
	for _, v := range variants {
		t := &Tree{Variant: v, Label: workingTree}
		if trees = append(trees, t); v.Revision == "" {
			continue
		}
		if t.commit, err = repository.Commit(ctx, v.Revision); err != nil {
			return nil, err
		}
		if t.Label = t.commit[:12]; !strings.HasPrefix(t.commit, v.Revision) {
			t.Label = fmt.Sprintf("%s (%s)", v.Revision, t.Label)
		}
	}
	// The first new side says which packages and tests there are, so it leads.
	lead := trees[1]
	for i, t := range slices.Concat(trees[1:], trees[:1]) {
		// The folders' names are equally long, since a benchmark may handle its own path.
		t.root = filepath.Join(w.scratch, fmt.Sprintf("%02d", i))
		if err := w.meter.During("copying "+t.Label, func() error { return w.copy(ctx, repository, t, lead) }); err != nil {
			return nil, fmt.Errorf("in %s: %w", t.Label, err)
		}
		if err := w.shareTests(ctx, lead, t); err != nil {
			return nil, err
		}
		if err := w.build(ctx, t, t == trees[0]); err != nil {
			return nil, err
		}
	}
	return trees, nil
}

// copy makes a tree's files, and lists its packages.
func (w *Workshop) copy(ctx context.Context, repository checkout.Repository, t, lead *Tree) (err error) {
	t.Dir, t.Source = checkout.Mirrored(t.root, w.Dir), checkout.Mirrored(t.root, string(repository))
	if t.files, err = repository.Copy(ctx, t.commit, t.root); err != nil {
		return err
	}
	if len(t.files.LeftOut) > 0 {
		w.note("benchmarks do not see %s: what is that large is copied only if Go code names it", listed(t.files.LeftOut))
	}
	// The user's folder may be newer than the revision.
	if err := os.MkdirAll(t.Dir, 0o777); err != nil {
		return err
	}
	if err := w.configure(ctx, t); err != nil {
		return err
	}
	if err := w.list(ctx, t, t != lead); err != nil || len(t.Packages) == 0 {
		return err
	}
	var paths []string
	for _, p := range t.Packages {
		paths, err = append(paths, p.ImportPath), cmp.Or(err, t.files.Add(ctx, p.Dir))
	}
	used, errList := t.goList(ctx, paths, "-e", "-deps", "-test")
	return cmp.Or(err, errList, w.checkOwnCode(ctx, repository, t, used))
}

// checkOwnCode fails if a copy reaches back into the repository, since all sides would then
// have the same code, and any change to it would pass. It notes code that is in no commit.
func (w *Workshop) checkOwnCode(ctx context.Context, repository checkout.Repository, t *Tree, used []listing) error {
	for _, l := range used {
		within := func(dir string) bool { return checkout.Within(l.Dir, dir) }
		if within(string(repository)) && !slices.ContainsFunc([]string{w.scratch, t.Go.GOMODCACHE, t.Go.GOROOT}, within) {
			return fmt.Errorf("go.mod or go.work names %s by an absolute path, so every revision would use it as it is now; make the path relative", l.Dir)
		}
	}
	ignored, err := repository.Ignored(ctx)
	borrowed := slices.DeleteFunc(ignored, func(name string) bool {
		path := filepath.Join(t.Source, name)
		return !slices.ContainsFunc(used, func(l listing) bool {
			return checkout.Within(l.Dir, path) || isSource(name) && !strings.HasPrefix(name, "go.work") && l.Dir == filepath.Dir(path)
		})
	})
	if t.commit != "" && len(borrowed) > 0 {
		w.note("git ignores %s, so %s was built with that code as it is now, and a change to it does not show", listed(borrowed), t.Label)
	}
	return err
}

func isSource(name string) bool {
	return slices.Contains([]string{".go", ".s", ".S", ".c", ".cc", ".cpp", ".h", ".syso", ".pgo", ".mod", ".sum", ".work"}, filepath.Ext(name))
}
