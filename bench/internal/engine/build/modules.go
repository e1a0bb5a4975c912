package build

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
	"golang.org/x/mod/modfile"

	"example.com/gridlab/bench/internal/sys/checkout"
	"example.com/gridlab/bench/internal/sys/human"
)

// module is a main module: the one that holds a tree's folder, or one of its workspace.
type module struct{ Path, Dir string }

func (t *Tree) findModules(ctx context.Context) (err error) {
	t.modules, err = goJSON[module](ctx, t, slices.Concat([]string{"list", "-m", "-json=Path,Dir"}, t.Flags.build))
	// Outside any module, the go command makes one up.
	t.modules = slices.DeleteFunc(t.modules, func(m module) bool { return m.Dir == "" })
	return err
}

const everything = "./..."

// patterns returns the user's, as they are meant in a tree. Unlike the go command's, our ./...
// also takes in the modules of a workspace that lie further down.
func (w *Workshop) patterns(t *Tree) (patterns []string) {
	for _, pattern := range w.Patterns {
		if filepath.IsAbs(pattern) && t.files != nil {
			pattern = checkout.Mirrored(t.root, pattern)
		}
		before, inModule := len(patterns), false
		for _, m := range t.modules {
			if checkout.Within(t.Dir, m.Dir) {
				inModule = true
			} else if pattern == everything && checkout.Within(m.Dir, t.Dir) {
				patterns = append(patterns, filepath.Join(m.Dir, "..."))
			}
		}
		if inModule || len(patterns) == before {
			patterns = append(patterns, pattern)
		}
	}
	return patterns
}

// trimWorkspace takes the modules that a commit lacks out of its go.work, which git may ignore.
func (t *Tree) trimWorkspace() error {
	path, done := t.Go.GOWORK, t.files.WithSurroundings()
	text, _ := os.ReadFile(path)
	done()
	// The go command will say what is wrong with one that does not parse.
	workspace, _ := modfile.ParseWork(path, text, nil)
	if workspace == nil || t.commit == "" || !checkout.Within(path, t.root) {
		return nil
	}
	uses := len(workspace.Use)
	for _, use := range workspace.Use {
		if dir := filepath.Join(filepath.Dir(path), use.Path); !filepath.IsAbs(use.Path) && checkout.Within(dir, t.Source) && !exists(filepath.Join(dir, "go.mod")) {
			_ = workspace.DropUse(use.Path) // which never fails
		}
	}
	workspace.Cleanup()
	if len(workspace.Use) == uses {
		return nil
	}
	return os.WriteFile(path, modfile.Format(workspace.Syntax), 0o666)
}

// noteNested names the modules with benchmarks that ./... leaves out.
func (w *Workshop) noteNested(t *Tree) {
	if !slices.Contains(w.Patterns, everything) {
		return
	}
	for path := range benchmarkFiles(t.Dir) {
		dir := filepath.Dir(path)
		for dir != t.Dir && !exists(filepath.Join(dir, "go.mod")) {
			dir = filepath.Dir(dir)
		}
		if dir != t.Dir && !slices.ContainsFunc(t.modules, func(m module) bool { return m.Dir == dir }) {
			w.nested = append(w.nested, filepath.ToSlash(dir[len(t.Dir)+1:]))
		}
	}
	if w.nested = slices.Compact(slices.Sorted(slices.Values(w.nested))); len(w.nested) > 0 {
		w.Note("the benchmarks in %s are left out, since ./... does not enter a nested module; run gridlab there, or add it to a go.work", human.Listed(w.nested))
	}
}

// NothingIn returns an error that says where else there are benchmarks, if that is known.
func (w *Workshop) NothingIn(text string) error {
	if len(w.nested) == 0 {
		return errors.New(text)
	}
	return fmt.Errorf("%s, but a nested module has benchmarks (%s); run %s && %s", text, human.Listed(w.nested), shellquote.Join("cd", w.nested[0]), w.Command)
}

// benchmarkFiles yields the test files under a folder that have benchmarks, built or not, with their names.
func benchmarkFiles(top string) iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		// What cannot be read holds no benchmark.
		_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, _ error) error {
			name := filepath.Base(path)
			if path != top && entry.IsDir() && (name[0] == '.' || slices.Contains([]string{"testdata", "vendor", "node_modules"}, name)) {
				return fs.SkipDir
			}
			if strings.HasSuffix(name, "_test.go") {
				if functions := mayMatch(declaredInFile(path), benchmarkName().String()); len(functions) > 0 && !yield(path, functions) {
					return fs.SkipAll
				}
			}
			return nil
		})
	}
}

func declaredInFile(path string) []string {
	text, _ := os.ReadFile(path)
	return declaredIn(text)
}
