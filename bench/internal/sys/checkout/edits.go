package checkout

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Edits are how a working tree differed from its commit.
type Edits struct {
	// Archive is a zip file with what was written.
	Archive []byte `json:"-"`
	// Replaced names all that differs from the commit, whether it is in the archive or was deleted.
	Replaced []string `json:"replaced,omitempty"`
	// Untracked names further files, which are not in the archive, since they may be private.
	Untracked []string `json:"untracked,omitempty"`
	// Private is a zip file with those, for this machine alone. One that it lacks is taken as it is now.
	Private []byte `json:"-"`
}

// mostPrivate is the bytes of untracked files that are kept with each attempt. It holds settings and fixtures, but no corpus.
const mostPrivate = 32 << 20

// status returns the files that differ from HEAD, each with whether git tracks it.
func (r Repository) status(ctx context.Context) (names []string, isTracked map[string]bool, _ error) {
	entries, err := r.list(ctx, nil, "status", "--porcelain", "--untracked-files=all", "--no-renames", "--ignore-submodules=none")
	isTracked = map[string]bool{}
	for _, entry := range entries {
		name := strings.TrimSuffix(entry[len("XY "):], "/")
		if _, isListed := isTracked[name]; !isListed {
			names = append(names, name)
		}
		isTracked[name] = isTracked[name] || !strings.HasPrefix(entry, "??")
	}
	return names, isTracked, err
}

// Changed names the files that differ from HEAD, or that git does not track yet.
func (r Repository) Changed(ctx context.Context) ([]string, error) {
	names, _, err := r.status(ctx)
	return names, err
}

// Edits returns those of a fresh copy of the working tree. It is asked of each untracked file whether to keep that.
func (c *Copy) Edits(ctx context.Context, keeps func(name string) bool) (Edits, error) {
	names, isTracked, err := c.repository.status(ctx)
	if err != nil {
		return Edits{}, err
	}
	var e Edits
	var archive bytes.Buffer
	writer, top := zip.NewWriter(&archive), Mirrored(c.root, string(c.repository))
	for _, name := range names {
		// A folder is a repository of its own, such as a submodule.
		isFolder := Repository(filepath.Join(top, name)).exists()
		if !isTracked[name] && !keeps(name) && !isFolder {
			e.Untracked = append(e.Untracked, name)
			continue
		}
		inner := []string{"."}
		if isFolder {
			if inner, err = c.innerFiles(ctx, name, keeps); err != nil {
				return Edits{}, err
			}
		}
		e.Replaced = append(e.Replaced, name)
		for _, file := range inner {
			if err := c.archive(writer, path.Join(name, file)); err != nil {
				return Edits{}, err
			}
		}
	}
	if err := writer.Close(); err != nil {
		return Edits{}, err
	}
	e.Archive = archive.Bytes()
	e.Private, err = c.archiveSmallest(e.Untracked)
	return e, err
}

// archiveSmallest returns a zip file with as many of some files as fit in mostPrivate.
func (c *Copy) archiveSmallest(names []string) ([]byte, error) {
	sizes := map[string]int64{}
	for _, name := range names {
		if info, err := os.Lstat(Mirrored(c.root, filepath.Join(string(c.repository), name))); err == nil {
			sizes[name] = info.Size()
		}
	}
	var archive bytes.Buffer
	var total int64
	writer := zip.NewWriter(&archive)
	for _, name := range slices.SortedFunc(maps.Keys(sizes), func(a, b string) int { return cmp.Compare(sizes[a], sizes[b]) }) {
		total += sizes[name]
		if total > mostPrivate {
			break
		}
		if err := c.archive(writer, name); err != nil {
			return nil, err
		}
	}
	err := writer.Close()
	return archive.Bytes(), err
}

// innerFiles lists those to keep of a repository that lies in this one.
func (c *Copy) innerFiles(ctx context.Context, folder string, keeps func(name string) bool) ([]string, error) {
	inner := Repository(filepath.Join(string(c.repository), folder))
	files, err := inner.list(ctx, nil, "ls-files", "--cached", "--recurse-submodules")
	others, errOthers := inner.list(ctx, nil, "ls-files", "--others", "--exclude-standard")
	for _, name := range others {
		if keeps(path.Join(folder, name)) {
			files = append(files, name)
		}
	}
	return files, errors.Join(err, errOthers)
}

// archive adds a file as the copy has it, unless it is not there.
func (c *Copy) archive(writer *zip.Writer, name string) error {
	original := filepath.Join(string(c.repository), name)
	info, err := os.Lstat(Mirrored(c.root, original))
	if err != nil || info.IsDir() {
		return nil //nolint:nilerr // It was deleted.
	}
	// The copy's link may lead to another copy.
	target, err := os.Readlink(original)
	content := []byte(target)
	if info.Mode().IsRegular() {
		content, err = os.ReadFile(Mirrored(c.root, original))
	}
	if err != nil {
		return err
	}
	header := &zip.FileHeader{Name: name, Method: zip.Deflate}
	header.SetMode(info.Mode())
	file, err := writer.CreateHeader(header)
	if err == nil {
		_, err = file.Write(content)
	}
	return err
}

// apply makes the edits in a copy of their commit. It writes nothing outside that, whatever they say.
func (e Edits) apply(r Repository, top string) error {
	if len(e.Replaced)+len(e.Untracked) == 0 {
		return nil
	}
	root, err := os.OpenRoot(top)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	for _, name := range e.Replaced {
		// What lay under a file that has become a folder, or the other way round, is gone already.
		_ = root.RemoveAll(name)
	}
	for _, name := range e.Untracked {
		if filepath.IsLocal(name) && root.MkdirAll(path.Dir(name), 0o777) == nil {
			err = cmp.Or(err, copyFile(filepath.Join(string(r), name), filepath.Join(top, name)))
		}
	}
	if err == nil && e.Private != nil {
		err = extractAll(root, e.Private)
	}
	if err == nil {
		err = extractAll(root, e.Archive)
	}
	if err != nil {
		return fmt.Errorf("its uncommitted changes: %w", err)
	}
	return nil
}

func extractAll(root *os.Root, content []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return err
	}
	for _, file := range archive.File {
		if err := extract(root, file); err != nil {
			return err
		}
	}
	return nil
}

func extract(root *os.Root, file *zip.File) error {
	reader, err := file.Open()
	if err != nil {
		return err
	}
	content, err := io.ReadAll(reader)
	if err := errors.Join(err, reader.Close(), root.MkdirAll(path.Dir(file.Name), 0o777)); err != nil {
		return err
	}
	// Whatever has its name now may be a link, or read-only.
	_ = root.RemoveAll(file.Name)
	if file.Mode()&fs.ModeSymlink != 0 {
		return root.Symlink(string(content), file.Name)
	}
	return root.WriteFile(file.Name, content, file.Mode().Perm())
}
