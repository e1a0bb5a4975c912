package checkout

import (
	"context"
	"errors"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Beyond these limits, what no commit holds is copied only if Go code may need it. That
// spares the likes of node_modules.
const (
	maxExtraBytes = 256 << 20
	maxExtraFiles = 10_000
)

// copyExtra copies a file or a folder that is in no commit, and that code would call by
// the given name. It leaves alone what the copy has already.
func (c *Copy) copyExtra(ctx context.Context, from, name string) error {
	if c.isLarge(from) && !c.mayNeed(from, name) {
		c.LeftOut = append(c.LeftOut, from)
		return nil
	}
	for path := range c.files(from) {
		if err := ctx.Err(); err != nil {
			return err
		}
		// A database's files, say, may belong to another user.
		if err := copyFile(path, Mirrored(c.root, path)); err != nil && !errors.Is(err, fs.ErrPermission) {
			return err
		}
	}
	return nil
}

// files lists the readable files and links at or under a path. The folder that holds the
// copies may itself lie there, and is not entered.
func (c *Copy) files(top string) iter.Seq2[string, fs.DirEntry] {
	return func(yield func(string, fs.DirEntry) bool) {
		_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case path == filepath.Dir(c.root):
				return fs.SkipDir
			case err == nil && !entry.IsDir() && !yield(path, entry):
				return fs.SkipAll
			}
			return nil
		})
	}
}

// goFiles lists the Go files under a path, each with its text.
func (c *Copy) goFiles(top string) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for path, entry := range c.files(top) {
			if filepath.Ext(path) != ".go" || !entry.Type().IsRegular() {
				continue
			}
			if text, err := os.ReadFile(path); err == nil && !yield(path, text) {
				return
			}
		}
	}
}

func (c *Copy) isLarge(path string) bool {
	var bytes, files int64
	for _, entry := range c.files(path) {
		if info, err := entry.Info(); err == nil {
			bytes, files = bytes+info.Size(), files+1
		}
		if bytes > maxExtraBytes || files > maxExtraFiles {
			return true
		}
	}
	return false
}

// mayNeed reports whether a path is testdata or holds Go code, or whether the repository's
// Go code has its name in a string or a go:embed line.
func (c *Copy) mayNeed(path, name string) bool {
	if name == "testdata" || slices.Contains(strings.Split(path, string(filepath.Separator)), "testdata") {
		return true
	}
	if name != "node_modules" {
		for range c.goFiles(path) {
			return true
		}
	}
	name = regexp.QuoteMeta(strings.ToValidUTF8(name, ""))
	named := regexp.MustCompile("[\"`/]" + name + "[\"`/]|//go:embed .*" + name)
	for _, text := range c.goFiles(Mirrored(c.root, string(c.repository))) {
		if named.Match(text) {
			return true
		}
	}
	return false
}
