// Package scratch makes temporary folders, and clears away those of processes that were killed.
package scratch

import (
	"errors"
	"fmt"
	"io/fs"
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
func New() (*Dir, error) { return NewIn(os.TempDir(), "run") }

// NewIn makes a folder in parent, after it has removed the stale ones there. One name always
// gives the same path, unless that is in use.
func NewIn(parent, name string) (*Dir, error) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		path := filepath.Join(parent, entry.Name())
		if entry.IsDir() && strings.HasPrefix(entry.Name(), prefix) {
			if lock := takeOver(filepath.Join(path, lockName)); lock != nil {
				(&Dir{path, lock}).Remove()
			}
		}
	}
	for i := 1; ; i++ {
		path := filepath.Join(parent, fmt.Sprintf("%s%s-%d", prefix, name, i))
		if err := os.Mkdir(path, 0o700); errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		lock, err := hold(filepath.Join(path, lockName))
		if err != nil {
			_ = os.RemoveAll(path)
			return nil, err
		}
		return &Dir{path, lock}, nil
	}
}

// Remove removes the folder with all that it holds. The lock goes last, so that a later run
// finishes the job if this one is killed, and so that no other run clears the path meanwhile.
func (d *Dir) Remove() {
	entries, _ := os.ReadDir(d.Path)
	for _, entry := range entries {
		if entry.Name() != lockName {
			_ = os.RemoveAll(filepath.Join(d.Path, entry.Name()))
		}
	}
	release(d.lock, filepath.Join(d.Path, lockName))
	_ = os.Remove(d.Path)
}
