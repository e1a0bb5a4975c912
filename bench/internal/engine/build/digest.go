package build

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// digest returns a hash of a file, or of the names and contents in a folder. What cannot be
// read is missing on that side, and no reason to stop.
func digest(top string, counts func(path string) bool) string {
	hash := sha256.New()
	_ = filepath.WalkDir(top, func(path string, _ fs.DirEntry, _ error) error {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && counts(path) {
			if file, err := os.Open(path); err == nil {
				_, _ = io.Copy(hash, io.MultiReader(strings.NewReader(path[len(top):]+"\x00"), file))
				_ = file.Close()
			}
		}
		return nil
	})
	return hex.EncodeToString(hash.Sum(nil))
}

func sameFiles(a, b string) bool {
	all := func(string) bool { return true }
	return digest(a, all) == digest(b, all)
}

// shortHash makes a file's name from any text.
func shortHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:5])
}

// ChangedFiles returns those that differ between two copies, by their paths in the repository.
func (t *Tree) ChangedFiles(other *Tree) []string {
	return t.changedUnder(t.Source, other, other.Source)
}

// changedUnder returns the files that differ between a folder of each tree, by their paths from there.
// If those are files themselves, that is "".
func (t *Tree) changedUnder(top string, other *Tree, otherTop string) []string {
	names := map[string]bool{}
	for _, side := range []string{top, otherTop} {
		// What cannot be read is missing on that side.
		_ = filepath.WalkDir(side, func(path string, entry fs.DirEntry, _ error) error {
			if entry != nil && !entry.IsDir() && entry.Name() != stampFile {
				names[strings.TrimPrefix(filepath.ToSlash(path[len(side):]), "/")] = true
			}
			return nil
		})
	}
	target := func(side *Tree, path string) string {
		link, _ := os.Readlink(path)
		return strings.TrimPrefix(link, side.root)
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(names)), func(name string) bool {
		a, b := filepath.Join(top, name), filepath.Join(otherTop, name)
		return target(t, a) == target(other, b) && sameFiles(a, b)
	})
}
