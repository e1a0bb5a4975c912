package build

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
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

// hasCodeOf reports whether all that both trees build reads the same, apart from tests.
func (t *Tree) hasCodeOf(lead *Tree) bool {
	own := map[string]listing{}
	for _, l := range t.used {
		if !l.isTest() {
			own[l.path()] = l
		}
	}
	differs := func(l listing) bool {
		other, used := own[l.path()]
		if !used || l.isTest() || l.Dir == other.Dir {
			return false
		}
		return !slices.Equal(l.codeFiles(), other.codeFiles()) || slices.ContainsFunc(l.codeFiles(), func(name string) bool {
			return !sameFiles(filepath.Join(l.Dir, name), filepath.Join(other.Dir, name))
		})
	}
	moved := func(p *Package) bool { return p.Row != p.ImportPath }
	sameModule := func(a, b module) bool {
		return sameFiles(filepath.Join(a.Dir, "go.mod"), filepath.Join(b.Dir, "go.mod"))
	}
	return t.Settings == lead.Settings && t.stamps == lead.stamps && slices.EqualFunc(t.modules, lead.modules, sameModule) &&
		!slices.ContainsFunc(t.Packages, moved) && !slices.ContainsFunc(lead.used, differs)
}
