package checkout

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"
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

// Copy makes root, and puts under it the files of a commit. If commit is "", those are
// the working tree's, untracked ones included. Files that git ignores, such as generated
// code, are in no commit, so every copy gets the working tree's. The path of root must
// have no links in it.
func (r Repository) Copy(ctx context.Context, commit, root string) (*Copy, error) {
	c := &Copy{repository: r, root: root, added: []string{string(r)}}
	top := Mirrored(root, string(r))
	if err := os.MkdirAll(top, 0o777); err != nil {
		return nil, err
	}
	if err := c.copyRepository(ctx, r, commit); err != nil {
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

// copyCommit puts the files of a repository's commit in the copy of a place. It goes through an
// index of its own. git archive would leave out what is marked export-ignore, which tests often are.
func (c *Copy) copyCommit(ctx context.Context, r Repository, commit, place string) error {
	env := append(r.env(), "GIT_INDEX_FILE="+c.root+".index")
	if _, err := git(ctx, string(r), env, "read-tree", commit); err != nil {
		return err
	}
	prefix := filepath.ToSlash(Mirrored(c.root, place)) + "/"
	if _, err := git(ctx, string(r), env, "checkout-index", "--all", "--prefix="+prefix); err != nil {
		return err
	}
	entries, err := r.list(ctx, env, "ls-files", "--stage")
	for _, entry := range entries {
		const submoduleMode = "160000"
		about, name, _ := strings.Cut(entry, "\t")
		if fields := strings.Fields(about); fields[0] == submoduleMode && err == nil {
			err = c.copySubmodule(ctx, r, fields[1], filepath.Join(place, name))
		}
	}
	return err
}
