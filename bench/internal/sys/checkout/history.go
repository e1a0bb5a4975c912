package checkout

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// Commit is one of a repository's commits.
type Commit struct {
	Hash, Subject string
	Parents       []string
}

// Uncommitted stands for the working tree, as if that were a commit's hash.
const Uncommitted = "."

// String returns a short name that git and gridlab take.
func (c Commit) String() string { return fmt.Sprintf("%.12s", c.Hash) }

// Line returns the commits from one to a descendant of it, so that each is a parent of the next. It
// follows first parents wherever those lead back to the start.
func (r Repository) Line(ctx context.Context, from, to string) ([]Commit, error) {
	byHash := map[string]Commit{}
	for _, which := range [][]string{{"--no-walk", from}, {"--ancestry-path", from + ".." + to}} {
		listing, err := git(ctx, string(r), nil, slices.Concat([]string{"rev-list", "--encoding=UTF-8", "--format=%H %P%x09%s"}, which, []string{"--"})...)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(listing) {
			// Each has a heading, which has no tab.
			if hashes, subject, isCommit := strings.Cut(strings.TrimSuffix(line, "\n"), "\t"); isCommit {
				words := strings.Fields(hashes)
				byHash[words[0]] = Commit{words[0], subject, words[1:]}
			}
		}
	}
	line := []Commit{byHash[to]}
	for at := line[0]; at.Hash != from; line = append(line, at) {
		next := slices.IndexFunc(at.Parents, func(parent string) bool { return byHash[parent].Hash != "" })
		if next < 0 {
			return nil, fmt.Errorf("%.12s does not come from %.12s", to, from)
		}
		at = byHash[at.Parents[next]]
	}
	slices.Reverse(line)
	return line, nil
}

// Changes returns a digest of how the working tree differs from HEAD, or "" if it does not. It is
// asked of each untracked file whether that counts. One that Go code names does anyway, as a log would not.
func (r Repository) Changes(ctx context.Context, counts func(name string) bool) (string, error) {
	names, isTracked, err := r.status(ctx)
	named := sync.OnceValue(func() map[string]bool { return r.namesInCode(ctx) })
	hash, isChanged := sha256.New(), false
	for _, name := range names {
		if isTracked[name] || counts(name) || named()[path.Base(name)] {
			// One that cannot be read has been deleted.
			text, _ := os.ReadFile(filepath.Join(string(r), name))
			fmt.Fprintf(hash, "%q %x\n", name, sha256.Sum256(text))
			isChanged = true
		}
	}
	if !isChanged {
		return "", err
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}

// namesInCode returns the names of files with which the strings of the Go code end. One without a dot does not
// count, since it is often an everyday word, such as log.
func (r Repository) namesInCode(ctx context.Context) map[string]bool {
	named := map[string]bool{}
	// git fails if it finds nothing.
	ends, _ := git(ctx, string(r), nil, "grep", "--untracked", "--only-matching", "--no-color", "--no-line-number", "--no-column", "-h", "-E", "[^/\"`]*\\.[^/\"`]+[\"`]", "--", "*.go")
	for end := range strings.Lines(ends) {
		named[strings.TrimRight(end, "\"`\n")] = true
	}
	return named
}
