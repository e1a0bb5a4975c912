package checkout

import (
	"context"
	"os"
	"path/filepath"
	"strings"
)

// copyCommit puts the files of a repository's commit in the copy of a place. It starts from the working
// tree's, and lets git replace those that differ, as a checkout would. So a file that did not change
// has the same bytes on both sides, whatever git does to line ends or to large files, and what
// a sparse checkout leaves out is on neither.
func (c *Copy) copyCommit(ctx context.Context, r Repository, commit, place string) error {
	store, err := git(ctx, string(r), r.env(), "rev-parse", "--absolute-git-dir")
	if err != nil {
		return err
	}
	top := Mirrored(c.root, place)
	if err := os.MkdirAll(top, 0o777); err != nil {
		return err
	}
	env := []string{"GIT_DIR=" + store, "GIT_WORK_TREE=" + top, "GIT_INDEX_FILE=" + c.root + ".index"}
	if _, err := git(ctx, top, env, "read-tree", commit); err != nil {
		return err
	}
	names, err := Repository(top).list(ctx, env, "ls-files")
	if err != nil {
		return err
	}
	for _, name := range names {
		// Git writes any file that cannot be copied.
		_ = copyFile(filepath.Join(place, name), filepath.Join(top, name))
	}
	if _, err := git(ctx, top, env, "update-index", "-q", "--ignore-submodules", "--refresh"); err != nil {
		return err
	}
	if _, err := git(ctx, top, env, "read-tree", "--reset", "-u", "--no-recurse-submodules", commit); err != nil {
		return err
	}
	entries, err := Repository(top).list(ctx, env, "ls-files", "-t", "--stage")
	for _, entry := range entries {
		// S in place of H would be one that a sparse checkout leaves out.
		const submodule = "H 160000 "
		if about, name, _ := strings.Cut(entry, "\t"); strings.HasPrefix(about, submodule) && err == nil {
			err = c.copySubmodule(ctx, r, strings.Fields(about)[2], filepath.Join(place, name))
		}
	}
	return err
}
