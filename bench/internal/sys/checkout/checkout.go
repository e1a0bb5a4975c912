// Package checkout copies a git repository's files, as a commit or the working tree has
// them, without changing anything in the repository.
//
// A copy lies under a root that mirrors the whole path to the repository, so relative paths
// that leave the repository still have a meaning. No link leads out of it while a benchmark
// runs, so a benchmark cannot reach the user's files through it.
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

// Ignored lists the files and folders that git ignores, from the repository's top.
func (r Repository) Ignored(ctx context.Context) ([]string, error) {
	return r.list(ctx, nil, "ls-files", "--others", "--ignored", "--exclude-standard", "--directory")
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
