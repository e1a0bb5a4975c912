package gotest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/checkout"
	"example.com/gridlab/bench/internal/sys/proc"
)

// limitOfFiles isolates a benchmark that has used something in which it could meet a rival.
func (p *Package) limitOfFiles(paths []string) Limit {
	for _, path := range paths {
		if path == proc.Socket || p.isShared(path) {
			return Limit{subject.Alone, "it uses " + describe(path) + ", where the sides could meet"}
		}
	}
	return NoLimit
}

// changedFiles returns the shared files that a run opened, and that have changed since it began.
// log is its -test.testlogfile.
func (p *Package) changedFiles(log string, began time.Time) (paths []string) {
	text, _ := os.ReadFile(log)
	dir, seen := p.Dir, map[string]bool{}
	for line := range strings.Lines(string(text)) {
		action, path, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		if action == "chdir" {
			dir = path
		}
		if action == "open" && !seen[path] && p.isShared(path) && changedSince(path, began) {
			paths = append(paths, path)
		}
		seen[path] = seen[path] || action == "open"
	}
	return paths
}

// isShared reports whether a path is the same file for a rival. The sides of a comparison have a
// copy of the tree each, and the contenders of a ranking have none.
func (p *Package) isShared(path string) bool {
	tree := p.Tree
	within := func(dir string) bool { return checkout.Within(path, dir) }
	switch {
	case within(tree.Scratch), within(tree.GoScratch):
		return false
	case within(tree.Source):
		return !tree.IsCopy()
	}
	return within("/dev/shm") || !slices.ContainsFunc([]string{"/dev", "/proc", "/sys"}, within)
}

// changedSince takes a file that is gone to have been removed, if its folder changed.
func changedSince(path string, t time.Time) bool {
	// File times come from a coarse clock.
	const tick = 10 * time.Millisecond
	info, err := os.Stat(path)
	if err != nil {
		info, err = os.Stat(filepath.Dir(path))
	}
	return err == nil && info.ModTime().After(t.Add(-tick))
}

// describe leaves the folders out, since a report may be published.
func describe(path string) string {
	if path == proc.Socket {
		return path
	}
	return "the file " + filepath.Base(strings.TrimSuffix(path, " (deleted)"))
}
