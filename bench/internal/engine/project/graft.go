package project

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/sys/checkout"
)

// graft builds the old code with the new side's test files, for benchmarks that the old
// side lacks. It returns nil if they do not compile there. mixed is a spare copy of the
// old side, which it changes.
func (p *Project) graft(ctx context.Context, mixed side, before, after *found, wanted []*gotest.Benchmark) (*found, error) {
	packages, err := mixed.tree.Packages(ctx, []string{before.pkg.ImportPath}, true)
	if err != nil || len(packages) == 0 {
		return nil, err
	}
	// A package in the module cache is not a copy.
	dir := packages[0].Dir
	if err := mixed.files.Add(ctx, dir); err != nil || !checkout.Within(dir, mixed.root) {
		return nil, err
	}
	if err := addData(after.pkg.Dir, dir); err != nil {
		return nil, err
	}
	var needed []string
	for _, b := range wanted {
		needed = append(needed, after.source.Files(b.Function())...)
	}
	// Other new tests may need the new code, so the second try takes only what is needed.
	for _, files := range [][2][]string{{after.pkg.TestFiles(), nil}, {needed, before.pkg.TestFiles()}} {
		err := removeAll(dir, slices.Concat(before.pkg.TestFiles(), after.pkg.TestFiles(), []string{"testdata"}))
		err = cmp.Or(err, copyAll(after.pkg.Dir, dir, append(files[0], "testdata")), copyAll(before.pkg.Dir, dir, files[1]))
		if err != nil {
			return nil, err
		}
		packages, err := mixed.tree.Packages(ctx, []string{before.pkg.ImportPath}, true)
		if err != nil {
			return nil, err
		}
		if grafted, err := p.find(ctx, " with the new tests in "+mixed.label, packages); err == nil && len(grafted) == 1 {
			return grafted[0], nil
		}
	}
	return nil, ctx.Err()
}

// addData copies the new files that are not code, which the new tests may read or embed.
func addData(from, to string) error {
	return filepath.WalkDir(from, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || isSource(path) {
			return err
		}
		return checkout.CopyAll(path, to+path[len(from):])
	})
}

func removeAll(dir string, names []string) (err error) {
	for _, name := range names {
		err = cmp.Or(err, os.RemoveAll(filepath.Join(dir, name)))
	}
	return err
}

// copyAll replaces no file.
func copyAll(from, to string, names []string) (err error) {
	for _, name := range names {
		err = cmp.Or(err, checkout.CopyAll(filepath.Join(from, name), filepath.Join(to, name)))
	}
	return err
}
