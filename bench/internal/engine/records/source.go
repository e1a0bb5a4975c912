package records

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/gridlab/bench/internal/sys/atomicfile"
	"example.com/gridlab/bench/internal/sys/checkout"
	"example.com/gridlab/bench/internal/sys/textio"
)

// EditsFile has the uncommitted files that a comparison measured.
const EditsFile = "edits.zip"

// A Source is the code of a side, so that it can be run again.
type Source struct {
	Commit string `json:"commit"`
	checkout.Edits
	// Cached names the file in the user's cache that has the edits' Private, if there is one.
	Cached string `json:"cached,omitempty"`
}

// SaveSource makes a result folder stand for some code. The run must have it too.
func SaveSource(dir string, s *Source) error {
	if s == nil || s.Archive == nil {
		return nil
	}
	return atomicfile.WriteBytes(filepath.Join(dir, EditsFile), s.Archive)
}

// LoadSource returns the code that a comparison's folder stands for.
func LoadSource(dir string) (*Source, error) {
	for _, column := range Columns(dir)[1:] {
		run, err := textio.Read(runPath(column), nil, readRun)
		if err != nil {
			return nil, err
		}
		if s := run.Source; s != nil {
			if len(s.Replaced)+len(s.Untracked) > 0 {
				s.Archive, err = os.ReadFile(filepath.Join(dir, EditsFile))
			}
			s.loadPrivate()
			return s, err
		}
	}
	return nil, fmt.Errorf("%s does not say which code it measured, since an earlier gridlab wrote it; name the commit, or measure that code again", dir)
}

// lastFile returns the file, in the user's cache, that names the newest comparison of a repository.
func lastFile(repository checkout.Repository) (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "gridlab", "last", fmt.Sprintf("%.8x", sha256.Sum256([]byte(repository)))), err
}

// SetLast makes a folder the newest comparison of a repository.
func SetLast(repository checkout.Repository, dir string) error {
	path, errCache := lastFile(repository)
	dir, errDir := filepath.Abs(dir)
	if err := errors.Join(errCache, errDir); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, []byte(dir))
}

// Last returns that folder.
func Last(repository checkout.Repository) (string, error) {
	path, err := lastFile(repository)
	if err != nil {
		return "", err
	}
	dir, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", errors.New("last names the newest comparison of this repository, and none has finished yet; start with gridlab compare HEAD")
	case err == nil && Columns(string(dir)) == nil:
		return "", fmt.Errorf("last names %s, which is gone; name another result folder, or a commit", dir)
	}
	return string(dir), err
}
