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
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/sys/textio"
)

// Repository is the top folder of a git working tree.
type Repository string

// Find returns the repository that holds dir, which must have no links in its path.
//
// Git gives its hooks variables such as GIT_DIR, which would mislead it in any other folder, and
// would lead a benchmark that runs git to the user's repository. So Find takes them out of this
// process's environment, unless the repository cannot be found without them.
func Find(ctx context.Context, dir string) (Repository, error) {
	local, err := git(ctx, dir, nil, "rev-parse", "--local-env-vars")
	if err != nil {
		return "", err
	}
	var removed []string
	for name := range strings.FieldsSeq(local) {
		if value, isSet := os.LookupEnv(name); isSet && !strings.HasPrefix(name, "GIT_CONFIG") {
			removed, _ = append(removed, name, value), os.Unsetenv(name)
		}
	}
	top, err := git(ctx, dir, nil, "rev-parse", "--show-toplevel")
	if err != nil && len(removed) > 0 {
		for pair := range slices.Chunk(removed, 2) {
			_ = os.Setenv(pair[0], pair[1])
		}
		top, err = git(ctx, dir, nil, "rev-parse", "--show-toplevel")
	}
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
	return "", cmp.Or(ctx.Err(), fmt.Errorf("the revision %s names no commit in %s%s", textio.Quote(revision), r, r.fetchAdvice(ctx, revision)))
}

// MergeBase returns the newest commit that two others have in common. "" stands for the working
// tree, which also has the commits of a merge in progress.
func (r Repository) MergeBase(ctx context.Context, commit, other string) (string, error) {
	args := []string{"merge-base", cmp.Or(commit, "HEAD"), cmp.Or(other, "HEAD")}
	if merging, err := r.Commit(ctx, "MERGE_HEAD"); err == nil && other == "" {
		args = append(args, merging)
	}
	base, err := git(ctx, string(r), nil, args...)
	if err == nil || ctx.Err() != nil {
		return base, ctx.Err()
	}
	if r.isShallow(ctx) {
		return "", errors.New("this clone is too shallow to hold their merge base; run git fetch --unshallow")
	}
	return "", errors.New("they have no commit in common")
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
	settings := []string{
		// These keep git from running the user's hooks, and from writing beside their index.
		"-c", "core.hooksPath=" + os.DevNull, "-c", "core.splitIndex=false", "-c", "core.fsmonitor=",
		// Writing a sparse index would fetch all that a partial clone lacks.
		"-c", "index.sparse=false",
		// A large file that cannot be fetched stays a pointer, as in a clone that did not fetch it.
		"-c", "lfs.skipDownloadErrors=true",
	}
	cmd := exec.CommandContext(ctx, "git", append(settings, args...)...)
	cmd.Dir = dir
	cmd.Env = append(append(cmd.Environ(), "GIT_OPTIONAL_LOCKS=0"), env...)
	output, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = cmp.Or(ctx.Err(), fmt.Errorf("git %s: %s", args[0], bytes.TrimSpace(exit.Stderr)))
	}
	return strings.TrimSuffix(string(output), "\n"), err
}
