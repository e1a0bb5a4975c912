package build

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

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

// noteNested names the modules with benchmarks that ./... leaves out.
func (w *Workshop) noteNested(t *Tree) {
	if !slices.Contains(w.Patterns, everything) {
		return
	}
	var roots, leftOut []string
	// What cannot be read holds no benchmark.
	_ = filepath.WalkDir(t.Dir, func(path string, entry fs.DirEntry, _ error) error {
		name := filepath.Base(path)
		switch {
		case path == t.Dir:
		case entry.IsDir() && (name == "testdata" || name == "vendor" || name == "node_modules" || name[0] == '.' || name[0] == '_'):
			return fs.SkipDir
		case entry.IsDir():
			if _, err := os.Stat(filepath.Join(path, "go.mod")); err == nil {
				roots = append(roots, path)
			}
		case strings.HasSuffix(name, "_test.go"):
			for _, root := range slices.Backward(roots) {
				if !checkout.Within(path, root) {
					continue
				}
				if !slices.ContainsFunc(t.modules, func(m module) bool { return m.Dir == root }) && declares(path, "Benchmark") {
					leftOut = append(leftOut, filepath.ToSlash(root[len(t.Dir)+1:]))
				}
				break
			}
		}
		return nil
	})
	if leftOut = slices.Compact(slices.Sorted(slices.Values(leftOut))); len(leftOut) > 0 {
		w.note("the benchmarks in %s are left out, since ./... does not enter a nested module; run gridlab there, or add it to a go.work", human.Listed(leftOut))
	}
}

// declares reports whether a Go file has a function whose name starts so.
func declares(path, start string) bool {
	text, _ := os.ReadFile(path)
	return bytes.Contains(text, []byte("\nfunc "+start))
}
