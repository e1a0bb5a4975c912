//go:build unix

package scratch

import (
	"os"

	"golang.org/x/sys/unix"
)

func lock(file *os.File) error { return unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB) }

// hold gives the file its name only once it is locked, so that it never looks abandoned.
func hold(path string) (*os.File, error) {
	file, err := os.Create(path + ".new")
	// On a file system without locks it gets no name, and the folder is never cleared by others.
	if err == nil && lock(file) == nil {
		err = os.Rename(file.Name(), path)
	}
	return file, err
}

// takeOver returns the lock at a path if its owner is gone, and otherwise nil.
func takeOver(path string) *os.File {
	file, err := os.OpenFile(path, os.O_RDWR|unix.O_NOFOLLOW|unix.O_NONBLOCK, 0)
	if err != nil {
		return nil
	}
	// What another user has put there is not ours to walk through. A file without links was
	// released since it was opened, and its path may have a new owner.
	var info unix.Stat_t
	if lock(file) == nil && unix.Fstat(int(file.Fd()), &info) == nil && int(info.Uid) == os.Getuid() && info.Nlink > 0 {
		return file
	}
	_ = file.Close()
	return nil
}

func release(file *os.File, path string) {
	_ = os.Remove(path)
	_ = file.Close()
}
