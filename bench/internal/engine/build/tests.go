package build

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.com/gridlab/bench/internal/sys/checkout"
)

// shareTests gives a tree the lead's tests, wherever their benchmarks differ.
func (w *Workshop) shareTests(ctx context.Context, lead, t *Tree) error {
	for _, p := range t.Packages {
		i := slices.IndexFunc(lead.Packages, func(other *Package) bool { return other.ImportPath == p.ImportPath })
		// A package in the module cache is not a copy.
		if t == lead || i < 0 || !checkout.Within(p.Dir, t.root) {
			continue
		}
		if err := w.meter.During("building "+t.Label, func() error { return w.share(ctx, lead.Packages[i], p) }); err != nil {
			return err
		}
	}
	return nil
}

func (w *Workshop) share(ctx context.Context, from, to *Package) error {
	changed := slices.DeleteFunc(from.benchmarks(), func(function string) bool { return from.source.same(to.source, function) })
	what, data := slices.Clone(changed), []string{"testdata"}
	if digest(from.Dir, data) != digest(to.Dir, data) {
		what = append(what, "testdata")
	}
	if len(what) == 0 {
		return nil
	}
	// Other new tests may need the new code, so the second try takes only what is needed.
	for _, files := range [][]string{slices.Concat(from.testFiles(), to.testFiles()), from.source.files(from.benchmarks())} {
		undo, err := replace(from.Dir, to.Dir, slices.Concat(files, data), w.scratch)
		if err != nil {
			return err
		}
		if to.link(ctx, w.layout) == nil {
			to.Removed = slices.DeleteFunc(to.benchmarks(), func(function string) bool { return from.source[function] != nil })
			to.source, to.Broken = from.source, nil
			w.note("%s changed in %s, so %s runs the tests of %s", listed(what), from.ImportPath, to.Tree.Label, from.Tree.Label)
			return nil
		}
		if err := cmp.Or(undo(), ctx.Err()); err != nil {
			return err
		}
	}
	w.note("%s changed in %s, and the new tests do not compile in %s; each side runs its own, so they may not do the same work",
		listed(what), from.ImportPath, to.Tree.Label)
	return nil
}

// replace makes the named files and folders of one folder what they are in another, even if
// that is missing. Their earlier selves are kept in a new folder under spare.
func replace(from, to string, names []string, spare string) (undo func() error, err error) {
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	kept, err := NewFolder(spare)
	move := func(from, to string) error {
		if err := errors.Join(os.RemoveAll(to), os.Rename(from, to)); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	for _, name := range names {
		err = cmp.Or(err, move(filepath.Join(to, name), filepath.Join(kept, name)), checkout.CopyAll(filepath.Join(from, name), filepath.Join(to, name)))
	}
	return func() (err error) {
		for _, name := range names {
			err = cmp.Or(err, move(filepath.Join(kept, name), filepath.Join(to, name)))
		}
		return err
	}, err
}
