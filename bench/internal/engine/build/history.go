package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"example.com/gridlab/bench/internal/sys/checkout"
)

// History is the commits between two revisions. It copies them as they are needed.
type History struct {
	Commits []checkout.Commit
	// Lead is the copy of the last.
	Lead *Tree
	// Identity is the same for two histories that have the same code, and are built in the same way.
	Identity string

	workshop *Workshop
	// copies has the others, with the one that was last used at its end.
	copies []*Tree
}

// mostCopies bounds the disk space. It is more than are ever compared at once.
const mostCopies = 10

// History takes revisions as a comparison does. Uncommitted changes count as a last
// commit, unless a new revision is named.
func (w *Workshop) History(ctx context.Context, old, last string) (h *History, err error) {
	h = &History{workshop: w}
	if w.repository, err = checkout.Find(ctx, w.Dir); err != nil {
		return nil, err
	}
	changes, err := h.findCommits(ctx, Variants{Old: old, New: slices.DeleteFunc([]string{last}, func(r string) bool { return r == "" })})
	if err != nil {
		return nil, err
	}
	h.Lead = treeOf(h.Commits[len(h.Commits)-1].Hash)
	w.lead = h.Lead
	if err := w.prepare(ctx, h.Lead, nil); err != nil {
		return nil, fmt.Errorf("in %s: %w", h.Lead, err)
	}
	flags := h.Lead.Flags
	h.Identity = fmt.Sprintf("%q", slices.Concat([]string{h.Commits[0].Hash, h.Commits[len(h.Commits)-1].Parents[0], changes, h.Lead.Identity(), h.Lead.Go.GOVERSION, flags.linker}, flags.build, h.Lead.rows()))
	return h, nil
}

func (t *Tree) rows() (rows []string) {
	for _, p := range t.Packages {
		rows = append(rows, p.Row)
	}
	return rows
}

// findCommits returns a digest of any uncommitted changes among them.
func (h *History) findCommits(ctx context.Context, v Variants) (changes string, err error) {
	w := h.workshop
	first, news, err := w.oldSide(ctx, v)
	switch {
	case err != nil:
		return "", err
	case len(news) > 1:
		return "", errors.New("a range names the new revision already, so --new cannot be used with it")
	case first.commit == "" || first.attempt != "":
		return "", errors.New("the old revision must be a commit, and not the working tree or a result folder")
	}
	last := cmp.Or(append(news, checkout.Uncommitted)...)
	if last == checkout.Uncommitted {
		// A log or a result folder must not keep a search from going on.
		changes, err = w.repository.Changes(ctx, isForBuild)
		if last = "HEAD"; err != nil {
			return "", err
		}
	}
	tip, err := w.newTree(ctx, last)
	if err == nil && tip.attempt != "" {
		err = errors.New("the new revision must be a commit or the working tree, and not a result folder")
	}
	if err == nil {
		err = w.fromFork(ctx, first, tip)
	}
	if err == nil {
		h.Commits, err = w.repository.Line(ctx, first.commit, tip.commit)
	}
	if changes != "" {
		h.Commits = append(h.Commits, checkout.Commit{Hash: checkout.Uncommitted, Subject: "uncommitted changes", Parents: []string{tip.commit}})
	}
	if err == nil && len(h.Commits) < 2 {
		err = fmt.Errorf("%s has no commit that %s lacks; name the older revision first", tip.Revision, v.Old)
	}
	return changes, err
}

// Branches returns, for each other parent of a merge, the commits from where it forked from one parent.
func (h *History) Branches(ctx context.Context, merge checkout.Commit, parent string) (branches [][]checkout.Commit, _ error) {
	for _, other := range merge.Parents {
		// One that has no fork with it has no earlier version of the benchmark.
		if fork, err := h.workshop.repository.MergeBase(ctx, parent, other); err == nil && fork != other {
			branch, err := h.workshop.repository.Line(ctx, fork, other)
			if err != nil {
				return nil, err
			}
			branches = append(branches, branch)
		}
	}
	return branches, ctx.Err()
}

// Copy returns that of a commit, which lasts until [mostCopies] others have been asked for. If the
// go command cannot read the commit, the error is a [Broken].
func (h *History) Copy(ctx context.Context, commit string) (*Tree, error) {
	if commit == cmp.Or(h.Lead.commit, checkout.Uncommitted) {
		return h.Lead, nil
	}
	if i := slices.IndexFunc(h.copies, func(t *Tree) bool { return t.commit == commit }); i >= 0 {
		t := h.copies[i]
		h.copies = append(slices.Delete(h.copies, i, i+1), t)
		return t, nil
	}
	if len(h.copies) == mostCopies {
		h.workshop.remove(h.copies[0])
		h.copies = h.copies[1:]
	}
	// The notes of one commit would be those of many.
	defer func(notes []string) { h.workshop.Notes = notes }(h.workshop.Notes)
	t := treeOf(commit)
	err := h.workshop.prepare(ctx, t, nil)
	if err == nil {
		h.copies = append(h.copies, t)
		return t, nil
	}
	h.workshop.remove(t)
	if _, isGos := errors.AsType[goFailure](err); isGos && ctx.Err() == nil {
		return nil, Broken(h.workshop.PlainText(err.Error()))
	}
	return nil, fmt.Errorf("in %s: %w", t, err)
}

// Broken is why a commit does not build.
type Broken string

func (b Broken) Error() string { return string(b) }

func treeOf(commit string) *Tree {
	if commit == checkout.Uncommitted {
		return &Tree{Revision: workingTree}
	}
	return &Tree{Revision: checkout.Commit{Hash: commit}.String(), commit: commit}
}

// remove frees the path of a copy, and of those that have its code or its tests. What it cannot remove
// goes with the workshop.
func (w *Workshop) remove(t *Tree) {
	for pair, crossed := range w.crossed {
		if slices.Contains(pair[:], t) {
			delete(w.crossed, pair)
			w.remove(crossed)
		}
	}
	for _, p := range t.Packages {
		p.removeBinary()
	}
	_ = os.RemoveAll(t.root)
}
