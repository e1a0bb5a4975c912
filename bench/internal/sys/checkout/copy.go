package checkout

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// Copy is a copy of a repository, and of what it refers to.
type Copy struct {
	// LeftOut lists the files and folders that were too large to copy without a reason.
	LeftOut []string
	// Unfetched lists the submodules of a commit that the repository has no files of.
	Unfetched []string

	repository Repository
	root       string
	// extras is what git ignores, by the paths of the originals.
	extras []string
	// added is the repository, and what has been copied from outside it.
	added []string

	mu sync.Mutex
	// builds counts the users of links, which lead to the surroundings.
	builds int
	links  []string
}

// Mirrored returns where an absolute path lies under a root.
func Mirrored(root, path string) string {
	return filepath.Join(root, path[len(filepath.VolumeName(path)):])
}

// original undoes [Mirrored].
func (c *Copy) original(path string) string {
	return filepath.VolumeName(string(c.repository)) + path[len(c.root):]
}

// Within reports whether path is dir, or lies under it.
func Within(path, dir string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// Copy makes root, and puts under it the files of a commit with some edits. If commit is "", those are
// the working tree's, untracked ones included. Files that git ignores, such as generated
// code, are in no commit, so every copy gets the working tree's. The path of root must
// have no links in it.
func (r Repository) Copy(ctx context.Context, commit, root string, edits Edits) (*Copy, error) {
	c := &Copy{repository: r, root: root, added: []string{string(r)}}
	top := Mirrored(root, string(r))
	if err := os.MkdirAll(top, 0o777); err != nil {
		return nil, err
	}
	if err := c.copyRepository(ctx, r, commit); err != nil {
		return nil, err
	}
	if err := edits.apply(r, top); err != nil {
		return nil, err
	}
	// An ignored folder may have been a link in the commit, and must not be copied through it.
	if err := c.redirectLinks(ctx, top); err != nil {
		return nil, err
	}
	for _, path := range c.extras {
		if err := c.copyExtra(ctx, path, filepath.Base(path)); err != nil {
			return nil, err
		}
	}
	return c, c.contain(ctx, top)
}

func (c *Copy) copyRepository(ctx context.Context, r Repository, commit string) error {
	var err error
	if commit == "" {
		err = c.copyWorkingTree(ctx, r)
	} else {
		err = c.copyCommit(ctx, r, commit, string(r))
	}
	if err != nil {
		return err
	}
	if err := markAsRepository(Mirrored(c.root, string(r))); err != nil {
		return err
	}
	ignored, err := r.Ignored(ctx)
	for _, name := range ignored {
		// Without the working tree's vendor folder, a commit gets the versions that it names.
		if commit == "" || filepath.Base(name) != "vendor" {
			c.extras = append(c.extras, filepath.Join(string(r), name))
		}
	}
	return err
}

func (c *Copy) copyWorkingTree(ctx context.Context, r Repository) error {
	names, err := r.list(ctx, nil, "ls-files", "--cached", "--others", "--exclude-standard")
	for _, name := range names {
		if err != nil {
			break
		}
		from := filepath.Join(string(r), name)
		if inner := Repository(from); inner.exists() {
			err = c.copyRepository(ctx, inner, "")
		} else {
			err = cmp.Or(copyFile(from, Mirrored(c.root, from)), ctx.Err())
		}
	}
	return err
}

// Clone makes root, and puts under it what the copy holds now. The working tree may have changed since.
func (c *Copy) Clone(root string) (*Copy, error) {
	for path := range c.files(c.root) {
		to := root + path[len(c.root):]
		if err := copyFile(path, to); err != nil {
			return nil, err
		}
		if target, err := os.Readlink(path); err == nil && Within(target, c.root) {
			if err := errors.Join(os.Remove(to), os.Symlink(root+target[len(c.root):], to)); err != nil {
				return nil, err
			}
		}
	}
	return &Copy{repository: c.repository, root: root, added: slices.Clone(c.added)}, nil
}

// markAsRepository makes git take a copied folder for the top of an empty repository. A benchmark
// may ask git for that folder, to find its data.
func markAsRepository(top string) error {
	// A clone would lose an empty folder.
	for name, text := range map[string]string{"HEAD": "ref: refs/heads/main\n", "objects/.keep": "", "refs/.keep": ""} {
		path := filepath.Join(top, ".git", name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			return err
		}
	}
	return nil
}
