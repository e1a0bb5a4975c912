// Package scratch makes temporary folders, and clears away those of processes that were killed.
package scratch

import (
	"os"
	"path/filepath"
	"strings"
)

const (
	prefix = "gridlab-"
	// A folder's owner holds this file. The system lets go of it however the owner ends.
	lockName = "gridlab.lock"
)

// Dir is a temporary folder.
type Dir struct {
	Path string
	lock *os.File
}

// New makes a folder among the system's temporary files.
func New() (*Dir, error) { return NewIn(os.TempDir()) }

// NewIn makes a folder in parent, after it has removed the stale ones there.
func NewIn(parent string) (*Dir, error) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		path := filepath.Join(parent, entry.Name())
		if entry.IsDir() && strings.HasPrefix(entry.Name(), prefix) && isAbandoned(filepath.Join(path, lockName)) {
			remove(path)
		}
	}
	path, err := os.MkdirTemp(parent, prefix)
	if err != nil {
		return nil, err
	}
	lock, err := hold(filepath.Join(path, lockName))
	if err != nil {
		remove(path)
		return nil, err
	}
	return &Dir{path, lock}, nil
}

// Remove removes the folder with all that it holds.
func (d *Dir) Remove() {
	_ = d.lock.Close()
	remove(d.Path)
}

// remove takes the lock file last, so that a later run finishes the job if this one is killed.
func remove(path string) {
	entries, _ := os.ReadDir(path)
	for _, entry := range entries {
		if entry.Name() != lockName {
			_ = os.RemoveAll(filepath.Join(path, entry.Name()))
		}
	}
	_ = os.RemoveAll(path)
}
