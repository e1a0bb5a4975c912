package project

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"example.com/gridlab/bench/internal/engine/bisect"
	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/reach"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/engine/table"
)

// inquiry is a question while it is being answered.
type inquiry struct {
	*History
	bisect.Question
	bisect.Answer
	// copies has those of the commits that the go command can read, and functions what is asked of them.
	copies    []commitCopy
	functions []*lineage
	// These keep what is dear to find. needed has the functions that each package must run.
	changedFunctions map[[2]*build.Package][]string
	changedFiles     map[[2]*build.Tree][]string
	needed           map[string][]string
	found            map[*build.Package][]*gotest.Benchmark
}

func newInquiry(h *History, q bisect.Question) *inquiry {
	return &inquiry{
		History: h, Question: q, Answer: bisect.Answer{Notes: h.project.workshop.Notes}, changedFunctions: map[[2]*build.Package][]string{},
		changedFiles: map[[2]*build.Tree][]string{}, needed: map[string][]string{}, found: map[*build.Package][]*gotest.Benchmark{},
	}
}

type commitCopy struct {
	hash string
	*build.Tree
}

// A lineage is a benchmark function over the commits of a question.
type lineage struct {
	pkg, name string
	// wantsNewest is true if all commits are to run the tests of the last.
	wantsNewest bool
	versions    []version
}

// version is commits in a row between which no change can reach a function. One is built for all.
type version struct {
	commits []string
	*build.Tree
	// packages has that commit under its own tests and under the newest, the preferred one first.
	packages []*build.Package
}

func (in *inquiry) skip(commits []string, name records.Name, reason string) {
	for _, commit := range commits {
		if s := (bisect.Skip{Commit: commit, Name: name, Reason: reason}); !slices.Contains(in.Skips, s) {
			in.Skips = append(in.Skips, s)
		}
	}
}

func (in *inquiry) copy(ctx context.Context) error {
	for _, commit := range in.Commits {
		tree, err := in.Copy(ctx, commit)
		if broken, isBroken := errors.AsType[build.Broken](err); isBroken {
			in.skip([]string{commit}, records.Name{}, string(broken))
			continue
		} else if err != nil {
			return err
		}
		in.copies = append(in.copies, commitCopy{commit, tree})
	}
	return nil
}

func functionOf(benchmark string) string {
	name, _, _ := strings.Cut(records.WithoutProcs(benchmark), "/")
	return name
}

// wanted returns the names of the functions that the question is about, by their packages.
func (in *inquiry) wanted() map[string][]string {
	wanted := map[string][]string{}
	for _, name := range in.Benchmarks {
		wanted[name.Package] = append(wanted[name.Package], functionOf(name.Benchmark))
	}
	if len(in.Benchmarks) == 0 {
		for _, pkg := range in.Lead.Packages {
			wanted[pkg.Row] = pkg.Benchmarks()
		}
	}
	return wanted
}

func (in *inquiry) findVersions(ctx context.Context) error {
	return in.project.meter.During("finding what the commits can reach", func() error {
		wanted := in.wanted()
		for _, pkg := range slices.Sorted(maps.Keys(wanted)) {
			names := slices.Compact(slices.Sorted(slices.Values(wanted[pkg])))
			if err := errors.Join(ctx.Err(), in.addFunctions(ctx, pkg, names)); err != nil {
				return err
			}
		}
		return nil
	})
}

// differs reports whether another version of a package lacks a function of this one, or has it in another form.
func (in *inquiry) differs(p, other *build.Package, function string) bool {
	pair := [2]*build.Package{p, other}
	if _, isKnown := in.changedFunctions[pair]; !isKnown {
		in.changedFunctions[pair] = in.editOf(p, other).changed
	}
	return slices.Contains(in.changedFunctions[pair], function)
}

// needs says of each function whether the change between two versions of a package can reach it. A doubt is enough.
func (in *inquiry) needs(before, after *build.Package) map[string]reach.Need {
	trees := [2]*build.Tree{before.Tree, after.Tree}
	if _, isKnown := in.changedFiles[trees]; !isKnown {
		in.changedFiles[trees] = after.Tree.ChangedFiles(before.Tree)
	}
	return in.analyser.Choose([]build.Program{before.Program(), after.Program()}, in.changedFiles[trees]).Needs
}

// tests is a commit's package under its own tests, and under the newest. They are the same if
// no function needs the newest, or if those do not build.
type tests struct{ own, newest *build.Package }

func (in *inquiry) testsOf(ctx context.Context, c commitCopy, pkg string, names []string) (tests, error) {
	own, lead := c.Package(pkg), in.Lead.Package(pkg)
	if !slices.ContainsFunc(names, func(name string) bool { return in.differs(lead, own, name) }) {
		return tests{own, own}, nil
	}
	borrowed, err := in.project.workshop.Borrow(ctx, c.Tree, lead)
	if borrowed == nil || borrowed.IsBroken() && own != nil {
		return tests{own, own}, err
	}
	return tests{cmp.Or(own, borrowed), borrowed}, err
}

func (in *inquiry) addFunctions(ctx context.Context, pkg string, names []string) error {
	var functions []*lineage
	for _, name := range names {
		wantsNewest := in.tests == table.NewTests || in.written[records.Name{Package: pkg, Benchmark: name}]
		functions = append(functions, &lineage{pkg: pkg, name: name, wantsNewest: wantsNewest})
	}
	var before tests
	for i := 0; i < len(in.copies) && len(names) > 0; i++ {
		c := in.copies[i]
		now, err := in.testsOf(ctx, c, pkg, names)
		if err != nil {
			return err
		}
		if now.own == nil {
			in.skip([]string{c.hash}, records.Name{Package: pkg}, "it has no such package")
		} else {
			in.extend(functions, c, before, now)
		}
		before = now
	}
	in.functions = append(in.functions, functions...)
	return nil
}

// extend adds a commit to the last version of each function, or starts another.
func (in *inquiry) extend(functions []*lineage, c commitCopy, before, now tests) {
	byNewest := sync.OnceValue(func() map[string]reach.Need { return in.needs(before.newest, now.newest) })
	byOwn := sync.OnceValue(func() map[string]reach.Need { return in.needs(before.own, now.own) })
	for _, f := range functions {
		runsOlder := func(t tests) bool {
			return !f.wantsNewest && t.own.Has(f.name) && in.differs(in.Lead.Package(f.pkg), t.own, f.name)
		}
		fresh := version{Tree: c.Tree, packages: f.candidates(now)}
		if before.own == nil || byNewest()[f.name].Reason != "" || (runsOlder(before) || runsOlder(now)) && byOwn()[f.name].Reason != "" {
			f.versions = append(f.versions, fresh)
		}
		v := &f.versions[len(f.versions)-1]
		v.commits = append(v.commits, c.hash)
		// The ends of a range have mostly been built before.
		if c == in.copies[len(in.copies)-1] {
			v.Tree, v.packages = fresh.Tree, fresh.packages
		}
	}
}

// candidates returns the packages in which to look for the function, the preferred one first.
func (f *lineage) candidates(t tests) []*build.Package {
	packages := slices.Compact([]*build.Package{t.own, t.newest})
	if f.wantsNewest {
		slices.Reverse(packages)
	}
	if packages = slices.DeleteFunc(packages, func(p *build.Package) bool { return !p.Has(f.name) }); len(packages) > 0 {
		return packages
	}
	// Its own tests at least show whether the commit builds.
	return []*build.Package{t.own}
}

// runs reports whether a function has versions enough to be worth running.
func (in *inquiry) runs(f *lineage) bool {
	switch in.Purpose {
	case bisect.List:
		return len(f.versions) > 0
	case bisect.Split:
		return len(f.versions) > 2
	default:
		return len(f.versions) > 1
	}
}

// build leaves out the versions that are broken, and finds what the others must run.
func (in *inquiry) build(ctx context.Context) error {
	var preferred []*build.Package
	for _, f := range in.functions {
		for _, v := range f.versions {
			if in.runs(f) && !slices.Contains(preferred, v.packages[0]) {
				preferred = append(preferred, v.packages[0])
			}
		}
	}
	if err := in.project.workshop.Link(ctx, preferred); err != nil {
		return err
	}
	names, programs, seen := map[string][]string{}, map[string][]build.Program{}, map[*build.Package]bool{}
	for _, f := range in.functions {
		f.versions = slices.DeleteFunc(f.versions, func(v version) bool {
			isBroken := !slices.ContainsFunc(v.packages, func(p *build.Package) bool { return !p.IsBroken() })
			if isBroken {
				in.skip(v.commits, records.Name{Package: f.pkg}, v.packages[0].Broken)
			}
			return isBroken
		})
		if !in.runs(f) {
			continue
		}
		names[f.pkg] = append(names[f.pkg], f.name)
		for _, v := range f.versions {
			for _, p := range v.packages {
				if !seen[p] && !p.IsBroken() {
					seen[p], programs[f.pkg] = true, append(programs[f.pkg], p.Program())
				}
			}
		}
	}
	for pkg := range names {
		in.needed[pkg] = in.analyser.Choose(programs[pkg], nil).Needed(names[pkg])
	}
	return nil
}
