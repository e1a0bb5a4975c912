package gotest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/gridlab/bench/internal/sys/checkout"
	"example.com/gridlab/bench/internal/sys/proc"
)

// firstShared names something that a run used, and in which it could meet a rival: a
// socket, or a file that it held or that changed. log is the run's -test.testlogfile, and sharesTree
// says whether the rival runs in the same folders.
func (b *Benchmark) firstShared(held []string, log string, started time.Time, sharesTree bool) string {
	for _, path := range held {
		if path == proc.Socket || b.isShared(path, sharesTree) {
			return describe(path)
		}
	}
	text, _ := os.ReadFile(log)
	dir, seen := b.Package.Dir, map[string]bool{}
	for line := range strings.Lines(string(text)) {
		action, path, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		if action == "chdir" {
			dir = path
		}
		if action == "open" && !seen[path] {
			if seen[path] = true; b.isShared(path, sharesTree) && changedSince(path, started) {
				return describe(path)
			}
		}
	}
	return ""
}

// isShared reports whether a path is the same file for the benchmark's rivals.
func (b *Benchmark) isShared(path string, sharesTree bool) bool {
	tree := b.Package.Tree
	within := func(dir string) bool { return checkout.Within(path, dir) }
	if within(tree.Source) {
		return sharesTree
	}
	return within("/dev/shm") || !slices.ContainsFunc([]string{tree.Scratch, tree.GoScratch, "/dev", "/proc", "/sys"}, within)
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
