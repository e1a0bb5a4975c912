package checkout

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// An ignored file or folder beyond these limits, such as node_modules, is linked and not
// copied. Smaller ones are copied, since go:embed takes no links.
const (
	maxIgnoredBytes = 64 << 20
	maxIgnoredFiles = 2000
)

// addIgnored leaves alone what the copy has already.
func addIgnored(from, to string) error {
	if _, err := os.Lstat(to); err != nil && isLarge(from) {
		if os.MkdirAll(filepath.Dir(to), 0o777) == nil && os.Symlink(from, to) == nil {
			return nil
		}
	}
	err := CopyAll(from, to)
	// A database's folder, say, may belong to another user.
	if errors.Is(err, fs.ErrPermission) {
		return nil
	}
	return err
}

func isLarge(path string) (large bool) {
	var bytes, files int64
	_ = filepath.Walk(path, func(_ string, info fs.FileInfo, err error) error {
		if err == nil {
			bytes, files = bytes+info.Size(), files+1
			large = bytes > maxIgnoredBytes || files > maxIgnoredFiles
		}
		if large {
			return fs.SkipAll
		}
		return nil
	})
	return large
}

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
