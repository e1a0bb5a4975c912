package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Variants are the columns of a comparison, as the user typed them. The old side is Old with
// the ambient settings. Each of New under each of With is one more column.
type Variants struct {
	// As a revision, "." is the working tree, and a result folder or last is the code that it measured. Old may also be a range, A..B or A...B.
	Old string
	New []string
	// With has shell words: NAME=value for the environment, and flags of go test.
	With []string
	// Previous, if set, is the folder of an earlier attempt, which is a last column.
	Previous string
}

// MaxVariants is the most columns beside the old side.
const MaxVariants = 32

const workingTree = "the working tree"

// resolve returns a tree for each column, of which nothing is built yet.
func (w *Workshop) resolve(ctx context.Context, v Variants) ([]*Tree, error) {
	old, news, err := w.oldSide(ctx, v)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(slices.Concat(v.New, v.With), func(text string) bool { return strings.TrimSpace(text) == "" }) {
		return nil, errors.New("--new and --with must not be empty; as a revision, . is the working tree")
	}
	if max(len(news), 1)*max(len(v.With), 1) > MaxVariants {
		return nil, fmt.Errorf("--new and --with make more than the limit of %d variants", MaxVariants)
	}
	trees := []*Tree{old}
	for _, revision := range orBlank(news) {
		for _, settings := range orBlank(v.With) {
			t, err := w.newTree(ctx, cmp.Or(revision, "."))
			if err != nil {
				return nil, err
			}
			t.Variant, t.Settings = strings.TrimSpace(revision+" "+settings), settings
			if err := new(Flags).override(settings); err != nil {
				return nil, fmt.Errorf("--with %q: %w", settings, err)
			}
			if slices.ContainsFunc(trees[1:], func(other *Tree) bool { return other.Variant == t.Variant }) {
				return nil, fmt.Errorf("the variant %q is named twice", t.Variant)
			}
			trees = append(trees, t)
		}
	}
	return w.withPrevious(ctx, trees, v.Previous)
}

func (w *Workshop) withPrevious(ctx context.Context, trees []*Tree, dir string) ([]*Tree, error) {
	if dir == "" {
		return trees, nil
	}
	previous, err := w.attemptTree(ctx, dir)
	if previous == nil {
		return nil, cmp.Or(err, fmt.Errorf("the previous attempt, %s, is gone", dir))
	}
	trees[1].Variant = "new"
	previous.Variant, previous.Revision = "previous", "the previous attempt"
	return append(trees, previous), nil
}

func orBlank(list []string) []string {
	if len(list) == 0 {
		return []string{""}
	}
	return list
}

// oldSide returns its tree, and the new revisions with any that a range names.
func (w *Workshop) oldSide(ctx context.Context, v Variants) (old *Tree, news []string, err error) {
	from, to, isRange := strings.Cut(v.Old, "..")
	// A revision such as :/text may hold two dots.
	if old, err = w.newTree(ctx, v.Old); err == nil || !isRange || exists(v.Old) {
		if err == nil && len(v.New) == 0 && old.commit != "" {
			err = w.fromFork(ctx, old, &Tree{Revision: workingTree})
		}
		return old, v.New, err
	}
	to, fromFork := strings.CutPrefix(to, ".")
	to = cmp.Or(to, "HEAD")
	if old, err = w.newTree(ctx, cmp.Or(from, "HEAD")); err == nil && fromFork {
		var tip *Tree
		if tip, err = w.newTree(ctx, to); err == nil {
			err = w.fromFork(ctx, old, tip)
		}
	}
	return old, append([]string{to}, v.New...), err
}

// fromFork takes the old side back to where the tip forked from it. What it has gained since
// is no part of the tip's change.
func (w *Workshop) fromFork(ctx context.Context, old, tip *Tree) error {
	// An attempt is what it is, even if its commit has been amended since.
	if old.attempt != "" {
		return nil
	}
	base, err := w.repository.MergeBase(ctx, old.commit, tip.commit)
	if err != nil {
		return fmt.Errorf("%s and %s: %w; or compare them as they are, with --new", old.Revision, tip.Revision, err)
	}
	if base != old.commit {
		w.Note("%s has commits that %s lacks, so the old side is their merge base, %.12s", old.Revision, tip.Revision, base)
		if head, _ := w.repository.Commit(ctx, "HEAD"); base == head && tip.commit == "" {
			w.Note("that is HEAD, so only uncommitted changes are measured; to measure %s, name it with --new", old.Revision)
		}
		old.commit, old.Revision = base, fmt.Sprintf("the merge base %.12s", base)
	}
	return nil
}

func (w *Workshop) newTree(ctx context.Context, revision string) (t *Tree, err error) {
	t = &Tree{Revision: workingTree}
	if revision == "." {
		return t, nil
	}
	if t.commit, err = w.repository.Commit(ctx, revision); err != nil {
		attempt, errAttempt := w.attemptTree(ctx, revision)
		if attempt != nil || errAttempt != nil {
			return attempt, errAttempt
		}
	}
	if t.Revision = fmt.Sprintf("%.12s", t.commit); !strings.HasPrefix(t.commit, revision) {
		t.Revision = fmt.Sprintf("%s (%s)", revision, t.Revision)
	}
	return t, err
}
