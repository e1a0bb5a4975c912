package build

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/gridlab/bench/internal/sys/match"
)

// follow finds the packages of a tree that the lead's packages are. One may have moved, or its
// module may have been renamed, and then the user's patterns need not match it.
func (w *Workshop) follow(ctx context.Context, lead, t *Tree) error {
	byPath := match.By(func(p *Package) string { return p.ImportPath })
	partners := match.Pair(lead.Packages, t.Packages, byPath)
	missing := slices.DeleteFunc(slices.Clone(lead.Packages), func(p *Package) bool { return partners[p] != nil })
	for from, to := range partners {
		to.lead = from
	}
	if len(missing) == 0 || len(t.modules) == 0 {
		return nil
	}
	candidates, err := w.unclaimed(ctx, t)
	if err != nil {
		return err
	}
	stages := []match.Stage[*Package]{match.By((*Package).place)}
	for _, sameName := range []bool{true, false} {
		for _, p := range missing {
			for _, function := range p.Benchmarks() {
				stages = append(stages, movedWith(lead, function, sameName))
			}
		}
	}
	partners = match.Pair(missing, candidates, stages...)
	for _, from := range missing {
		to := partners[from]
		if to == nil {
			continue
		}
		if to.lead, to.Row = from, from.ImportPath; !slices.Contains(t.Packages, to) {
			t.Packages = append(t.Packages, to)
		}
		w.note("%s is compared with %s, as it is called in %s", from.ImportPath, to.ImportPath, t.Revision)
	}
	return nil
}

// unclaimed returns the packages of a tree's modules that have no partner yet.
func (w *Workshop) unclaimed(ctx context.Context, t *Tree) (packages []*Package, err error) {
	var patterns []string
	for _, m := range t.modules {
		patterns = append(patterns, filepath.Join(m.Dir, "..."))
	}
	listings, err := t.goList(ctx, patterns, "-e")
	for _, l := range listings {
		i := slices.IndexFunc(t.Packages, func(p *Package) bool { return p.ImportPath == l.ImportPath })
		if i < 0 {
			packages = append(packages, w.newPackage(t, l))
		} else if t.Packages[i].lead == nil {
			packages = append(packages, t.Packages[i])
		}
	}
	return packages, err
}

// place returns where a package lies in its repository.
func (p *Package) place() string { return "." + strings.TrimPrefix(p.Dir, p.Tree.Source) }

// movedWith pairs packages that have a benchmark function, if the lead no longer has it in the
// other's place.
func movedWith(lead *Tree, function string, sameName bool) match.Stage[*Package] {
	key := func(p *Package) string {
		switch {
		case p.source[function] == nil:
			return ""
		case sameName:
			return path.Base(p.ImportPath)
		}
		return function
	}
	return match.Stage[*Package]{Old: key, New: func(p *Package) string {
		if key(p) == "" {
			return ""
		}
		tests, _ := filepath.Glob(filepath.Join(lead.Source, p.place(), "*_test.go"))
		if slices.ContainsFunc(tests, func(file string) bool { return declares(file, function+"(") }) {
			return ""
		}
		return key(p)
	}}
}

// imports turns the lead's import paths into those of a tree.
func (t *Tree) imports(lead *Tree) *strings.Replacer {
	var pairs []string
	for _, p := range t.Packages {
		if p.lead != nil {
			pairs = append(pairs, strconv.Quote(p.Row), strconv.Quote(p.ImportPath))
		}
	}
	for _, m := range t.modules {
		for _, other := range lead.modules {
			if strings.TrimPrefix(m.Dir, t.root) == strings.TrimPrefix(other.Dir, lead.root) {
				pairs = append(pairs, `"`+other.Path+`"`, `"`+m.Path+`"`, `"`+other.Path+"/", `"`+m.Path+"/")
			}
		}
	}
	return strings.NewReplacer(pairs...)
}
