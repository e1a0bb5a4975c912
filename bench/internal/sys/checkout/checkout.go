// Package checkout copies a git repository's files, as a commit or the working tree has
// them, without changing anything in the repository.
//
// A Go module may refer to folders outside its repository, through a relative replace or
// a go.work further up. So a copy is made under a root that mirrors the whole path to the
// repository, with a link to everything that lies beside that path.
package checkout

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"example.com/gridlab/bench/internal/sys/textio"
)

// Repository is the top folder of a git working tree.
type Repository string

// Find returns the repository that holds dir, which must have no links in its path.
func Find(ctx context.Context, dir string) (Repository, error) {
	top, err := git(ctx, dir, nil, "rev-parse", "--show-toplevel")
	return Repository(filepath.Clean(top)), err
}

// Commit returns the hash of the commit that a revision names.
func (r Repository) Commit(ctx context.Context, revision string) (string, error) {
	// A revision such as :/text takes no suffix, so it is resolved in two steps.
	object, err := git(ctx, string(r), nil, "rev-parse", "--verify", "--quiet", "--end-of-options", revision)
	if err == nil && !strings.HasPrefix(object, "^") {
		if hash, err := git(ctx, string(r), nil, "rev-parse", "--verify", "--quiet", object+"^{commit}"); err == nil {
			return hash, nil
		}
	}
	return "", cmp.Or(ctx.Err(), fmt.Errorf("the revision %s names no commit in %s", textio.Quote(revision), r))
}

// Mirrored returns where an absolute path lies under a root.
func Mirrored(root, path string) string {
	return filepath.Join(root, path[len(filepath.VolumeName(path)):])
}

// Copy makes root, and puts under it the files of a commit. If commit is "", those are
// the working tree's, untracked ones included. Files that git ignores, such as generated
// code, are in no commit, so every copy gets the working tree's.
func (r Repository) Copy(ctx context.Context, commit, root string) error {
	to := Mirrored(root, string(r))
	if err := os.MkdirAll(to, 0o777); err != nil {
		return err
	}
	r.linkSurroundings(root)
	return r.copyTo(ctx, commit, to, root+".index")
}

// linkSurroundings ignores errors. Most projects need no link, and for one that does, the
// build will name what is missing.
func (r Repository) linkSurroundings(root string) {
	for dir := string(r); filepath.Dir(dir) != dir; {
		dir = filepath.Dir(dir)
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if path := filepath.Join(dir, entry.Name()); entry.Name() != ".git" {
				_ = os.Symlink(path, Mirrored(root, path))
			}
		}
	}
}

func (r Repository) copyTo(ctx context.Context, commit, to, index string) error {
	var err error
	if commit == "" {
		err = r.copyWorkingTree(ctx, to, index)
	} else {
		err = r.copyCommit(ctx, commit, to, index)
	}
	if err != nil {
		return err
	}
	ignored, err := r.Ignored(ctx)
	for _, name := range ignored {
		// Without the working tree's vendor folder, a commit gets the versions that it names.
		if commit == "" || filepath.Base(name) != "vendor" {
			err = cmp.Or(err, ctx.Err(), addIgnored(filepath.Join(string(r), name), filepath.Join(to, name)))
		}
	}
	return err
}

// Ignored lists the files and folders that git ignores, from the repository's top.
func (r Repository) Ignored(ctx context.Context) ([]string, error) {
	return r.list(ctx, nil, "ls-files", "--others", "--ignored", "--exclude-standard", "--directory")
}

func (r Repository) copyWorkingTree(ctx context.Context, to, index string) error {
	names, err := r.list(ctx, nil, "ls-files", "--cached", "--others", "--exclude-standard")
	for _, name := range names {
		if err != nil {
			break
		}
		from, target := filepath.Join(string(r), name), filepath.Join(to, name)
		if inner := Repository(from); inner.exists() {
			err = inner.copyTo(ctx, "", target, index)
		} else {
			err = cmp.Or(copyFile(from, target), ctx.Err())
		}
	}
	return err
}

// copyCommit goes through an index of its own. git archive would leave out what is marked
// export-ignore, which tests often are.
func (r Repository) copyCommit(ctx context.Context, commit, to, index string) error {
	env := []string{"GIT_INDEX_FILE=" + index}
	if _, err := git(ctx, string(r), env, "read-tree", commit); err != nil {
		return err
	}
	if _, err := git(ctx, string(r), env, "checkout-index", "--all", "--prefix="+filepath.ToSlash(to)+"/"); err != nil {
		return err
	}
	entries, err := r.list(ctx, env, "ls-files", "--stage")
	for _, entry := range entries {
		const submoduleMode = "160000"
		about, name, _ := strings.Cut(entry, "\t")
		if fields, inner := strings.Fields(about), Repository(filepath.Join(string(r), name)); fields[0] == submoduleMode && inner.exists() {
			err = cmp.Or(err, inner.copyTo(ctx, fields[1], filepath.Join(to, name), index))
		}
	}
	return err
}

func (r Repository) exists() bool {
	info, err := os.Lstat(string(r))
	_, errGit := os.Lstat(filepath.Join(string(r), ".git"))
	return err == nil && info.IsDir() && errGit == nil
}

func (r Repository) list(ctx context.Context, env []string, args ...string) ([]string, error) {
	names, err := git(ctx, string(r), env, append(args, "-z")...)
	return strings.FieldsFunc(names, func(r rune) bool { return r == 0 }), err
}

func git(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	// These keep git from running the user's hooks, and from writing beside their index.
	settings := []string{"-c", "core.hooksPath=" + os.DevNull, "-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false", "-c", "core.fsmonitor="}
	cmd := exec.CommandContext(ctx, "git", append(settings, args...)...)
	cmd.Dir = dir
	cmd.Env = append(append(cmd.Environ(), "GIT_OPTIONAL_LOCKS=0"), env...)
	output, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = cmp.Or(ctx.Err(), fmt.Errorf("git %s: %s", args[0], bytes.TrimSpace(exit.Stderr)))
	}
	return strings.TrimSuffix(string(output), "\n"), err
}
