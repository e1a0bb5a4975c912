package project

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/bisect"
	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/records"
)

// inquiry is a question while it is being answered.
type inquiry struct {
	*History
	bisect.Question
	bisect.Answer
	// copies has those of the commits that the go command can read, and functions what is asked of them.
	copies    []commitCopy
	functions []*function
}

type commitCopy struct {
	hash string
	*build.Tree
}

// function is a benchmark function over the commits of a question.
type function struct {
	pkg, name string
	versions  []version
}

// version is commits in a row between which no change can reach a function. One is built for all.
type version struct {
	commits []string
	*build.Package
}

func (in *inquiry) skip(commits []string, name records.Name, reason string) {
	for _, commit := range commits {
		if s := (bisect.Skip{Commit: commit, Name: name, Reason: reason}); !slices.Contains(in.Skips, s) {
			in.Skips = append(in.Skips, s)
		}
	}
}

func (in *inquiry) copy(ctx context.Context) error {
	programs := map[*build.Tree]map[string]build.Program{in.Lead: in.programs[in.Lead]}
	for _, commit := range in.Commits {
		tree, err := in.Copy(ctx, commit)
		if broken, isBroken := errors.AsType[build.Broken](err); isBroken {
			in.skip([]string{commit}, records.Name{}, string(broken))
			continue
		} else if err != nil {
			return err
		}
		if programs[tree] = in.programs[tree]; programs[tree] == nil {
			if programs[tree], err = tree.Programs(ctx); err != nil {
				return fmt.Errorf("in %s: %w", tree, err)
			}
		}
		in.copies = append(in.copies, commitCopy{commit, tree})
	}
	in.programs = programs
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
		wanted, changed := in.wanted(), make([][]string, len(in.copies))
		for i := 1; i < len(in.copies); i++ {
			changed[i] = in.copies[i].ChangedFiles(in.copies[i-1].Tree)
		}
		for _, pkg := range slices.Sorted(maps.Keys(wanted)) {
			if names := slices.Compact(slices.Sorted(slices.Values(wanted[pkg]))); len(names) > 0 && ctx.Err() == nil {
				in.addFunctions(pkg, names, changed)
			}
		}
		return nil
	})
}

// addFunctions takes the files that each copy changed.
func (in *inquiry) addFunctions(pkg string, names []string, changed [][]string) {
	var functions []*function
	for _, name := range names {
		functions = append(functions, &function{pkg: pkg, name: name})
	}
	var before *build.Program
	for i, c := range in.copies {
		at := slices.IndexFunc(c.Packages, func(p *build.Package) bool { return p.Row == pkg })
		if at < 0 {
			before = nil
			in.skip([]string{c.hash}, records.Name{Package: pkg}, "it has no such package")
			continue
		}
		program := in.programs[c.Tree][pkg]
		var reasons map[string]string
		if before != nil {
			reasons = in.analyser.Choose([]build.Program{*before, program}, changed[i]).Reasons
		}
		for _, f := range functions {
			if before == nil || reasons[f.name] != "" {
				f.versions = append(f.versions, version{Package: c.Packages[at]})
			}
			v := &f.versions[len(f.versions)-1]
			// The ends of a range have mostly been built before.
			if v.commits = append(v.commits, c.hash); i == len(in.copies)-1 {
				v.Package = c.Packages[at]
			}
		}
		before = &program
	}
	in.functions = append(in.functions, functions...)
}

// runs reports whether a function has versions enough to be worth running.
func (in *inquiry) runs(f *function) bool {
	switch in.Purpose {
	case bisect.List:
		return len(f.versions) > 0
	case bisect.Split:
		return len(f.versions) > 2
	default:
		return len(f.versions) > 1
	}
}

// running returns the packages that are to run, and the functions for which they are.
func (in *inquiry) running() (packages []*build.Package, functions map[string][]string) {
	functions = map[string][]string{}
	for _, f := range in.functions {
		if !in.runs(f) {
			continue
		}
		functions[f.pkg] = append(functions[f.pkg], f.name)
		for _, v := range f.versions {
			if !slices.Contains(packages, v.Package) {
				packages = append(packages, v.Package)
			}
		}
	}
	return packages, functions
}

// build leaves out the versions that are broken, and tells the others what they must run.
func (in *inquiry) build(ctx context.Context) error {
	packages, _ := in.running()
	if err := in.project.workshop.Link(ctx, packages); err != nil {
		return err
	}
	for _, f := range in.functions {
		f.versions = slices.DeleteFunc(f.versions, func(v version) bool {
			if v.IsBroken() {
				in.skip(v.commits, records.Name{Package: f.pkg}, v.Broken)
			}
			return v.IsBroken()
		})
	}
	packages, functions := in.running()
	for pkg, names := range functions {
		var sides []build.Program
		own := slices.DeleteFunc(slices.Clone(packages), func(p *build.Package) bool { return p.Row != pkg })
		for _, p := range own {
			sides = append(sides, in.programs[p.Tree][pkg])
		}
		needed := in.analyser.Choose(sides, nil).Needed(names)
		for _, p := range own {
			p.Keep(needed)
		}
	}
	return nil
}
