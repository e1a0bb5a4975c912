package checkout

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/sys/textio"
)

// upwardPath matches "../a/b", and the parts of one such as "..", "a", "b".
var upwardPath = textio.Pattern(`"\.\.(?:/[^"\n]*)?"(?:, *"[^"\n]*")*`)

// contain makes a copied folder need nothing outside the copy. What its links lead to is
// copied, and so is what its Go code names by a relative path.
func (c *Copy) contain(ctx context.Context, top string) error {
	if err := c.redirectLinks(ctx, top); err != nil {
		return err
	}
	for path, text := range c.goFiles(top) {
		for _, match := range upwardPath().FindAll(text, -1) {
			parts := strings.Fields(strings.NewReplacer(`"`, " ", ",", " ").Replace(string(match)))
			named := filepath.Join(c.original(filepath.Dir(path)), filepath.Join(parts...))
			if err := c.addOutside(ctx, named, filepath.Base(named)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *Copy) redirectLinks(ctx context.Context, top string) error {
	for path, entry := range c.files(top) {
		if entry.Type()&fs.ModeSymlink == 0 {
			continue
		}
		if err := c.redirect(ctx, path); err != nil {
			return err
		}
	}
	return nil
}

// redirect points a copied link at the copy of its target.
func (c *Copy) redirect(ctx context.Context, link string) error {
	target, err := os.Readlink(link)
	if err != nil || Within(target, c.root) {
		return err
	}
	if !filepath.IsAbs(target) {
		if Within(filepath.Join(filepath.Dir(link), target), Mirrored(c.root, string(c.repository))) {
			return nil
		}
		target = filepath.Join(c.original(filepath.Dir(link)), target)
	}
	if resolved, err := filepath.EvalSymlinks(target); err == nil && !Within(target, string(c.repository)) {
		target = resolved
	}
	if info, err := os.Stat(target); err != nil || info.Mode()&fs.ModeDevice == 0 {
		if err := c.addOutside(ctx, target, filepath.Base(link)); err != nil {
			return err
		}
		target = Mirrored(c.root, target)
	}
	if err := os.Remove(link); err != nil {
		return err
	}
	return os.Symlink(target, link)
}

// Add copies the original of a folder under the root, if it lies outside the repository.
func (c *Copy) Add(ctx context.Context, mirrored string) error {
	if !Within(mirrored, c.root) {
		return nil
	}
	return c.addOutside(ctx, c.original(mirrored), filepath.Base(mirrored))
}

// addOutside copies a path, unless the copy has it or it holds the repository.
func (c *Copy) addOutside(ctx context.Context, path, name string) error {
	if Within(string(c.repository), path) || slices.ContainsFunc(c.added, func(added string) bool { return Within(path, added) }) {
		return nil
	}
	c.added = append(c.added, path)
	if err := c.copyExtra(ctx, path, name); err != nil {
		return err
	}
	return c.contain(ctx, Mirrored(c.root, path))
}

// WithSurroundings links all that lies beside the copied paths, until done is called. A
// build may need that, for a relative replace or a go.work further up. Errors are ignored:
// most projects need no link, and for one that does, the build will name what is missing.
func (c *Copy) WithSurroundings() (done func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.builds++; c.builds == 1 {
		c.linkSurroundings()
	}
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.builds--; c.builds == 0 {
			for _, link := range c.links {
				_ = os.Remove(link)
			}
			c.links = nil
		}
	}
}

func (c *Copy) linkSurroundings() {
	linked := map[string]bool{}
	for _, dir := range c.added {
		for !linked[filepath.Dir(dir)] {
			dir = filepath.Dir(dir)
			linked[dir] = true
			// Under a link that was just made, a new one would land among the user's files.
			if resolved, err := filepath.EvalSymlinks(Mirrored(c.root, dir)); err != nil || resolved != Mirrored(c.root, dir) {
				continue
			}
			entries, _ := os.ReadDir(dir)
			for _, entry := range entries {
				path := filepath.Join(dir, entry.Name())
				if entry.Name() != ".git" && os.Symlink(path, Mirrored(c.root, path)) == nil {
					c.links = append(c.links, Mirrored(c.root, path))
				}
			}
		}
	}
}
