package build

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/sys/checkout"
	"example.com/gridlab/bench/internal/sys/human"
)

// last names the newest result folder of the repository, unless git knows that name.
const last = "last"

// attemptTree returns the code that a result folder measured, or nil if a revision names no such folder.
func (w *Workshop) attemptTree(ctx context.Context, revision string) (_ *Tree, err error) {
	dir, name := revision, revision
	if revision == last && records.Columns(dir) == nil {
		if dir, err = records.Last(w.repository); err != nil {
			return nil, err
		}
		name = fmt.Sprintf("%s (%s)", last, filepath.Base(dir))
	}
	if records.Columns(dir) == nil {
		return nil, nil
	}
	source, err := records.LoadSource(dir)
	if err != nil {
		return nil, err
	}
	commit, err := w.repository.Commit(ctx, source.Commit)
	if err != nil {
		return nil, fmt.Errorf("%s builds on a commit that this repository lacks: %w", name, err)
	}
	if len(source.Untracked) > 0 && source.Private == nil {
		w.Note("%s gets these untracked files as they are now, since this machine no longer has them as they were: %s", name, human.Listed(source.Untracked))
	}
	return &Tree{Revision: name, commit: commit, attempt: dir, edits: source.Edits}, nil
}

// keepEdits takes what a fresh copy of the working tree has beyond its commit. An untracked file is for the result
// folder only if it is code, or the tests' data, since that may be published.
func (w *Workshop) keepEdits(ctx context.Context, t *Tree) (err error) {
	embedded := map[string]bool{}
	for _, l := range t.used {
		for _, name := range slices.Concat(l.EmbedFiles, l.TestEmbedFiles, l.XTestEmbedFiles) {
			embedded[filepath.Join(l.Dir, name)] = true
		}
	}
	t.edits, err = t.files.Edits(ctx, func(name string) bool { return isForBuild(name) || embedded[filepath.Join(t.Source, name)] })
	// There is none before the first commit.
	t.head, _ = w.repository.Commit(ctx, "HEAD")
	return err
}

// isForBuild reports whether an untracked file is code or the tests' data, and not a log or a part of a result folder.
func isForBuild(name string) bool {
	return (isSource(name) || strings.Contains("/"+name, "/testdata/")) && !strings.Contains("/"+name, "/_source/")
}

// Stored returns what a result folder needs to make the tree's code again, or nil if there is no way.
func (t *Tree) Stored() *records.Source {
	commit := cmp.Or(t.commit, t.head)
	if commit == "" {
		return nil
	}
	return &records.Source{Commit: commit, Edits: t.edits}
}

// Attempt returns the result folder that the tree comes from, or "".
func (t *Tree) Attempt() string { return t.attempt }

// IsWorkingTree reports whether the tree has the user's files as they are.
func (t *Tree) IsWorkingTree() bool { return t.commit == "" }

// SetLast makes a result folder the one that last names.
func (w *Workshop) SetLast(dir string) error { return records.SetLast(w.repository, dir) }

// Pin returns a name for the old side of a comparison with the working tree, which keeps its meaning as that changes.
func (w *Workshop) Pin(ctx context.Context, revision string) (_ string, err error) {
	if w.repository, err = checkout.Find(ctx, w.Dir); err != nil {
		return "", err
	}
	old, news, err := w.oldSide(ctx, Variants{Old: revision})
	switch {
	case err != nil:
		return "", err
	case len(news) > 0 || old.IsWorkingTree():
		return "", fmt.Errorf("--watch sets the working tree against one revision, such as HEAD, and not against %s", revision)
	case old.attempt != "":
		return filepath.Abs(old.attempt)
	}
	return old.commit, nil
}

// Saves yields at once, and then whenever the working tree has other code than before. It needs [Workshop.Pin].
func (w *Workshop) Saves(ctx context.Context) (<-chan struct{}, error) {
	return w.repository.Saves(ctx, isForBuild)
}
