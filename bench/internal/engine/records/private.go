package records

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// keptPrivate is the number of attempts whose untracked files stay in the cache. It is more than a watch lists.
const keptPrivate = 20

func privateFolder() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "gridlab", "untracked"), err
}

// CachePrivate keeps the untracked files of some code in the user's cache, since its result folder may be published.
func (s *Source) CachePrivate() error {
	if s == nil || len(s.Untracked) == 0 {
		return nil
	}
	dir, err := privateFolder()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	// The names are in the order of time.
	earlier, _ := os.ReadDir(dir)
	slices.Reverse(earlier)
	for _, entry := range earlier[min(len(earlier), keptPrivate-1):] {
		_ = os.Remove(filepath.Join(dir, entry.Name()))
	}
	name := time.Now().UTC().Format("20060102-150405.000000-") + rand.Text() + ".zip"
	if err := os.WriteFile(filepath.Join(dir, name), s.Private, 0o600); err != nil {
		return err
	}
	s.Cached = name
	return nil
}

// loadPrivate finds nothing on another machine, or once later attempts have taken the room.
func (s *Source) loadPrivate() {
	if dir, err := privateFolder(); err == nil && filepath.IsLocal(s.Cached) {
		s.Private, _ = os.ReadFile(filepath.Join(dir, s.Cached))
	}
}
