package build

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"os"
	"path/filepath"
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
