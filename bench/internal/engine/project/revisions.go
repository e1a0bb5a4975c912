package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/sys/checkout"
)

// side is one revision of the project, copied into the temporary folder. The working tree
// is copied too, so that benchmarks cannot change it, and editing it cannot change them.
type side struct {
	repository checkout.Repository
	// commit is "" for the working tree.
	commit string
	// label describes it to the user.
	label string
	root  string
	files *checkout.Copy
	tree  *gotest.Tree
}

func resolve(ctx context.Context, repository checkout.Repository, revision string) (s side, err error) {
	s = side{repository: repository, label: "the working tree"}
	if revision == "" {
		return s, nil
	}
	s.commit, err = repository.Commit(ctx, revision)
	s.label = s.commit[:min(len(s.commit), 12)]
	if !strings.HasPrefix(s.commit, revision) {
		s.label = fmt.Sprintf("%s (%s)", revision, s.label)
	}
	return s, err
}

// copyAs copies a side into a folder. The names of such folders are equally long, since a
// benchmark may handle its own path.
func (p *Project) copyAs(ctx context.Context, s side, folder string) (side, error) {
	s.root = filepath.Join(p.scratch, folder)
	s.tree = p.newTree(checkout.Mirrored(s.root, p.Dir), checkout.Mirrored(s.root, string(s.repository)))
	if workspace := os.Getenv("GOWORK"); filepath.IsAbs(workspace) {
		s.tree.Env = []string{"GOWORK=" + checkout.Mirrored(s.root, workspace)}
	}
	err := p.meter.During("copying "+s.label, func() (err error) {
		s.files, err = s.repository.Copy(ctx, s.commit, s.root)
		return err
	})
	if err != nil {
		return s, err
	}
	s.tree.Building = s.files.WithSurroundings
	if len(s.files.LeftOut) > 0 {
		p.note("benchmarks do not see " + listed(s.files.LeftOut) + ": what is that large is copied only if Go code names it")
	}
	return s, nil
}

// packagesOf lists a side's packages. If lenient is set, it may lack those that are named.
func (p *Project) packagesOf(ctx context.Context, s side, lenient bool) ([]*gotest.Package, error) {
	if _, err := os.Stat(s.tree.Dir); err != nil && lenient {
		return nil, nil //nolint:nilerr // The folder is new, and so is all in it.
	}
	patterns := slices.Clone(p.Patterns)
	for i, pattern := range patterns {
		if filepath.IsAbs(pattern) {
			patterns[i] = checkout.Mirrored(s.root, pattern)
		}
	}
	var packages []*gotest.Package
	err := p.meter.During("reading "+s.label, func() (err error) {
		packages, err = p.packages(ctx, s.tree, patterns, lenient)
		if err != nil || len(packages) == 0 {
			return err
		}
		for _, pkg := range packages {
			if err := s.files.Add(ctx, pkg.Dir); err != nil {
				return err
			}
		}
		folders, err := s.tree.Folders(ctx, patterns)
		if err != nil {
			return err
		}
		return cmp.Or(p.checkContained(ctx, s, folders), p.noteBorrowed(ctx, s, folders))
	})
	if err != nil {
		return nil, fmt.Errorf("in %s: %w", s.label, err)
	}
	return packages, nil
}

// checkContained fails if a copy reaches back into the repository, since both sides would
// then have the same code, and any change to it would pass.
func (p *Project) checkContained(ctx context.Context, s side, folders []string) error {
	settings, err := s.tree.GoEnv(ctx, "GOMODCACHE", "GOROOT")
	if err != nil {
		return err
	}
	modules, toolchain := settings["GOMODCACHE"], settings["GOROOT"]
	for _, folder := range folders {
		if checkout.Within(folder, string(s.repository)) && !checkout.Within(folder, p.scratch) && !checkout.Within(folder, modules) && !checkout.Within(folder, toolchain) {
			return fmt.Errorf("go.mod or go.work names %s by an absolute path, so every revision would use it as it is now; make the path relative", folder)
		}
	}
	return nil
}

// noteBorrowed says if a commit is built with code that only the working tree has.
func (p *Project) noteBorrowed(ctx context.Context, s side, folders []string) error {
	ignored, err := s.repository.Ignored(ctx)
	borrowed := slices.DeleteFunc(ignored, func(name string) bool {
		path := filepath.Join(s.tree.Source, name)
		return !slices.ContainsFunc(folders, func(folder string) bool {
			return checkout.Within(folder, path) || isSource(name) && !strings.HasPrefix(name, "go.work") && folder == filepath.Dir(path)
		})
	})
	if s.commit != "" && len(borrowed) > 0 {
		p.note(fmt.Sprintf("git ignores %s, so %s was built with that code as it is now, and a change to it does not show", listed(borrowed), s.label))
	}
	return err
}

func isSource(name string) bool {
	return slices.Contains([]string{".go", ".s", ".S", ".c", ".cc", ".cpp", ".h", ".syso", ".pgo", ".mod", ".sum", ".work"}, filepath.Ext(name))
}

// plain takes the temporary folders out of a message, which leaves the user's own paths.
func (p *Project) plain(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	return errors.New(regexp.MustCompile(regexp.QuoteMeta(p.scratch)+`.(old|new)\b`).ReplaceAllString(err.Error(), ""))
}
