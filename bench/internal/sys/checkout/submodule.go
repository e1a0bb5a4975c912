package checkout

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/kballard/go-shellquote"
)

// copySubmodule copies the commit that a repository's submodule was at.
func (c *Copy) copySubmodule(ctx context.Context, outer Repository, commit, place string) error {
	inner := Repository(place)
	if inner.exists() && inner.has(ctx, commit) {
		return c.copyRepository(ctx, inner, commit)
	}
	// Git keeps the history of a submodule that has moved or gone.
	own, err := git(ctx, string(outer), outer.env(), "rev-parse", "--absolute-git-dir")
	if err != nil {
		return err
	}
	for _, kept := range storesUnder(filepath.Join(own, "modules")) {
		if kept.has(ctx, commit) {
			return c.copyCommit(ctx, kept, commit, place)
		}
	}
	name := filepath.ToSlash(strings.TrimPrefix(place, string(c.repository)+string(filepath.Separator)))
	if inner.exists() {
		return fmt.Errorf("the submodule %s lacks the commit %.12s; run %s", name, commit, shellquote.Join("git", "-C", place, "fetch", "origin", commit))
	}
	c.Unfetched = append(c.Unfetched, name)
	return ctx.Err()
}

// storesUnder lists git's own folders there. Each stands for a repository without a working tree.
func storesUnder(top string) (stores []Repository) {
	_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && Repository(path).isStore() {
			stores = append(stores, Repository(path))
			return fs.SkipDir
		}
		return nil
	})
	return stores
}

func (r Repository) isStore() bool {
	_, errHead := os.Stat(filepath.Join(string(r), "HEAD"))
	_, errObjects := os.Stat(filepath.Join(string(r), "objects"))
	return errHead == nil && errObjects == nil && !r.exists()
}

// env lets git work in a store, though the working tree that it names may be gone.
func (r Repository) env() []string {
	if !r.isStore() {
		return nil
	}
	return []string{"GIT_DIR=" + string(r), "GIT_WORK_TREE=" + string(r)}
}

func (r Repository) has(ctx context.Context, commit string) bool {
	_, err := git(ctx, string(r), r.env(), "cat-file", "-e", commit+"^{tree}")
	return err == nil
}
