// Package atomicfile replaces a file whole or not at all.
package atomicfile

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"example.com/gridlab/bench/internal/sys/textio"
)

// Write replaces path with what write produces. If anything fails, an existing file
// is left as it was. A link is followed, and a file keeps its permissions. The
// writer remembers its first error, so write need not check each call.
func Write(path string, write func(io.Writer) error) error {
	if err := CheckWritable(path); err != nil {
		return err
	}
	if err := replace(path, write); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, textio.Cause(err))
	}
	return nil
}

// CheckWritable fails if path is a read-only file. Renaming another over it would succeed,
// and so would anything that root does.
func CheckWritable(path string) error {
	existing, err := os.Stat(path)
	if err != nil || !existing.Mode().IsRegular() {
		return nil //nolint:nilerr // Writing it will tell.
	}
	if existing.Mode().Perm()&0o222 == 0 {
		return fmt.Errorf("cannot write %s: it is read-only", path)
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, textio.Cause(err))
	}
	return file.Close()
}

// WriteBytes is Write for content that is at hand.
func WriteBytes(path string, content []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

func replace(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if existing, err := os.Stat(path); err != nil || existing.Mode().IsRegular() {
		return replaceFile(path, write)
	}
	// A device or a pipe must not be replaced by a file.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return cmp.Or(fill(file, write), file.Close())
}

func fill(file *os.File, write func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(file, 64<<10)
	if err := write(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}
