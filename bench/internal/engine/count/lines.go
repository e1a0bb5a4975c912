package count

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pmezard/go-difflib/difflib"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/sys/match"
)

// Lines reads the counts of a run beside its source.
type Lines struct {
	*Counter
	sources
}

// NewLines takes a counter that has finished.
func NewLines(c *Counter) Lines { return Lines{c, sources{}} }

// A line is a statement of the user's own, as one side or both have it.
type line struct {
	*statement
	file     string
	isGone   bool
	old, new float64
}

func (l line) place() string { return fmt.Sprint(l.file, ":", l.line) }

// Compare returns the lines whose counts changed most between two variants of a benchmark, and a warning
// if the new one gains by failing.
func (l Lines) Compare(old, other *gotest.Benchmark) (shown []records.CountedLine, warnings []records.Warning) {
	before, hasBefore := l.profileOf(old)
	after, hasAfter := l.profileOf(other)
	if !hasBefore || !hasAfter {
		return nil, nil
	}
	lines := l.pair(l.ratesIn(before, isOwn), l.ratesIn(after, isOwn), old.Package.Tree, other.Package.Tree)
	// Statements miss the work of the runtime, and a brief time has much noise.
	gains := after.statements() < 0.95*before.statements() || other.Discovered().Nanoseconds() < old.Discovered().Nanoseconds()/2
	if failing, fails := newFailure(lines); fails && gains {
		warnings = append(warnings, warning(other, records.WorkSkipped, fmt.Sprintf(
			"it gains, but now fails at %s (%s), where the old side went on. Have the benchmark check its errors.", failing.place(), failing.text)))
	}
	return mostChanged(lines, before, after), warnings
}

// pair sets the statements that ran on either side against each other.
func (l Lines) pair(before, after rates, oldTree, newTree *build.Tree) (lines []line) {
	byName := match.By(func(f build.CountedFile) string { return f.Name })
	// A package may have moved.
	byBase := match.By(func(f build.CountedFile) string { return path.Base(f.Name) })
	olds, news := sortedFiles(before), sortedFiles(after)
	partners := match.Pair(olds, news, byName, byBase)
	for _, old := range olds {
		other := cmp.Or(partners[old], build.CountedFile{Name: old.Name, Path: filepath.Join(newTree.Source, old.Name)})
		lines = append(lines, l.pairFile(old, other, before[old], after[other])...)
		news = slices.DeleteFunc(news, func(f build.CountedFile) bool { return f == other })
	}
	for _, other := range news {
		old := build.CountedFile{Name: other.Name, Path: filepath.Join(oldTree.Source, other.Name)}
		lines = append(lines, l.pairFile(old, other, nil, after[other])...)
	}
	return withoutMoves(lines)
}

func sortedFiles(r rates) []build.CountedFile {
	return slices.SortedFunc(maps.Keys(r), func(a, b build.CountedFile) int { return cmp.Compare(a.Name, b.Name) })
}

// edits returns the steps from one list of statements to another.
func edits(olds, news []*statement) []difflib.OpCode {
	words := func(statements []*statement) (all []string) {
		for _, s := range statements {
			all = append(all, s.words)
		}
		return all
	}
	// The search is slow in a long file, and most files have not changed.
	if slices.Equal(words(olds), words(news)) {
		return []difflib.OpCode{{Tag: 'e', I2: len(olds), J2: len(news)}}
	}
	return difflib.NewMatcherWithJunk(words(olds), words(news), false, nil).GetOpCodes()
}

func (l Lines) pairFile(old, other build.CountedFile, before, after map[*statement]float64) (lines []line) {
	olds, news := l.of(old.Path), l.of(other.Path)
	for _, edit := range edits(olds, news) {
		gone, came := olds[edit.I1:edit.I2], news[edit.J1:edit.J2]
		// Where statements were replaced by more or fewer, nobody can say which stands for which.
		arePaired := len(gone) == len(came)
		for i, s := range came {
			now := line{statement: s, file: other.Name, new: after[s]}
			if arePaired && gone[i].failure == s.failure {
				now.old = before[gone[i]]
			}
			lines = append(lines, now)
		}
		for i, s := range gone {
			if !arePaired || came[i].failure != s.failure {
				lines = append(lines, line{statement: s, file: old.Name, isGone: true, old: before[s]})
			}
		}
	}
	return slices.DeleteFunc(lines, func(l line) bool { return rounded(l.old) == rounded(l.new) })
}

// withoutMoves leaves out each statement that stopped running in one place, and runs as often in another.
func withoutMoves(lines []line) (left []line) {
	key := func(l line) string { return fmt.Sprint(l.words, rounded(l.old+l.new)) }
	stopped, started := map[string]int{}, map[string]int{}
	for _, l := range lines {
		if l.new == 0 {
			stopped[key(l)]++
		} else if l.old == 0 {
			started[key(l)]++
		}
	}
	for _, l := range lines {
		switch {
		case l.new == 0 && started[key(l)] > 0:
			started[key(l)]--
		case l.old == 0 && stopped[key(l)] > 0:
			stopped[key(l)]--
		default:
			left = append(left, l)
		}
	}
	return left
}

// newFailure returns the line at which operations now fail, if more of them do.
func newFailure(lines []line) (line, bool) {
	failing := slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return l.failure <= endOfInput })
	rise := 0.0
	for _, l := range failing {
		rise += l.new - l.old
	}
	failing = slices.DeleteFunc(failing, func(l line) bool { return l.old > 0 })
	if rounded(rise) == 0 || len(failing) == 0 {
		return line{}, false
	}
	return slices.MaxFunc(failing, func(a, b line) int { return cmp.Or(cmp.Compare(a.failure, b.failure), cmp.Compare(a.new, b.new)) }), true
}

// mostChanged returns a few lines, and the other packages in which much changed.
func mostChanged(lines []line, before, after profile) (shown []records.CountedLine) {
	// A line is left out if it changed by less than leastPart of the largest change, and a package if by less than packagePart of the whole.
	const most, leastPart, packagePart = 5, 0.02, 0.1
	for i, l := range lines {
		// The first of the lines that run together stands for all.
		if i > 0 && lines[i-1].entry == l.entry && lines[i-1].old == l.old && lines[i-1].new == l.new {
			continue
		}
		shown = append(shown, records.CountedLine{Place: l.place(), IsGone: l.isGone, Text: l.text, Old: rounded(l.old), New: rounded(l.new)})
	}
	packages := map[string][2]float64{}
	for side, p := range []profile{before, after} {
		for b, count := range p {
			if sums := packages[b.file.Package]; !isOwn(b.file) {
				sums[side] += count * float64(b.statements)
				packages[b.file.Package] = sums
			}
		}
	}
	size := func(l records.CountedLine) float64 { return math.Abs(l.New - l.Old) }
	largest := func(all []records.CountedLine, most int) []records.CountedLine {
		slices.SortStableFunc(all, func(a, b records.CountedLine) int { return cmp.Compare(size(b), size(a)) })
		return slices.DeleteFunc(slices.Clone(all[:min(len(all), most)]), func(l records.CountedLine) bool { return size(l) <= leastPart*size(all[0]) })
	}
	var others []records.CountedLine
	for _, name := range slices.Sorted(maps.Keys(packages)) {
		sums := records.CountedLine{Place: name, Old: rounded(packages[name][0]), New: rounded(packages[name][1])}
		if size(sums) > packagePart*math.Abs(after.statements()-before.statements()) {
			others = append(others, sums)
		}
	}
	return append(largest(shown, most), largest(others, 2)...)
}

// NotRun returns the lines of a tree's changed files that differ from the old ones, and that no operation of its
// benchmarks ran. It is nil unless all those were counted.
func (l Lines) NotRun(old, tree *build.Tree, changedFiles []string, benchmarks []*gotest.Benchmark) map[string][]int {
	var profiles []profile
	for _, b := range benchmarks {
		p, isCounted := l.profileOf(b)
		if !isCounted {
			return nil
		}
		profiles = append(profiles, p)
	}
	lines := map[string][]int{}
	for name, statements := range l.notRun(old, tree, changedFiles, profiles) {
		for _, s := range statements {
			lines[name] = slices.Compact(append(lines[name], s.line))
		}
	}
	return lines
}

// notRun returns the changed statements that are in none of some profiles, by their files.
func (s sources) notRun(old, tree *build.Tree, changedFiles []string, profiles []profile) map[string][]*statement {
	type place struct {
		file string
		position
	}
	ran := map[place]bool{}
	for _, p := range profiles {
		for file, statements := range s.ratesIn(p, isOwn) {
			for one := range statements {
				ran[place{file.Name, one.position}] = true
			}
		}
	}
	left := map[string][]*statement{}
	for _, name := range slices.DeleteFunc(slices.Clone(changedFiles), isNoCode) {
		statements := s.of(filepath.Join(tree.Source, name))
		for _, edit := range edits(s.of(filepath.Join(old.Source, name)), statements) {
			for _, one := range statements[edit.J1:edit.J2] {
				if edit.Tag != 'e' && !ran[place{name, one.position}] {
					left[name] = append(left[name], one)
				}
			}
		}
	}
	return left
}

func isNoCode(name string) bool {
	folders := strings.Split(path.Dir(name), "/")
	return path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || slices.Contains(folders, "testdata") || slices.Contains(folders, "vendor")
}
