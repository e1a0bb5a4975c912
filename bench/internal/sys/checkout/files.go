package checkout

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// CopyAll copies a file or a whole folder, if there is one. It replaces no file.
func CopyAll(from, to string) error {
	return filepath.WalkDir(from, func(path string, _ fs.DirEntry, err error) error {
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return cmp.Or(err, copyFile(path, to+path[len(from):]))
	})
}

// copyFile copies a file or a link, unless it was deleted or its copy exists.
func copyFile(from, to string) error {
	info, err := os.Lstat(from)
	if _, errTo := os.Lstat(to); err != nil || errTo == nil {
		return nil //nolint:nilerr // The index lists deleted files too.
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	if info.Mode()&fs.ModeSymlink != 0 {
		target, err := os.Readlink(from)
		return cmp.Or(err, os.Symlink(target, to))
	}
	if !info.Mode().IsRegular() {
		return nil
	}
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return cmp.Or(err, target.Close())
}
