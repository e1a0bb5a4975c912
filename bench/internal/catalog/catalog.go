// Package catalog hands the grid problems to the engine, with their own cases or with a
// user's files. All that the engine must not assume about them is said here.
package catalog

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"unicode"

	benchclosure "example.com/gridlab/bench/closure"
	"example.com/gridlab/bench/flood"
	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/gridfile"
	"example.com/gridlab/bench/internal/sys/textio"
	"example.com/gridlab/bench/king"
	"example.com/gridlab/bench/leaper"
	"example.com/gridlab/impl/closure"
)

// Problems returns every problem.
func Problems() []suite.Problem {
	return []suite.Problem{king.Problem(), leaper.Problem(), benchclosure.Problem(), flood.Problem()}
}

// FromFiles returns the problems whose cases are these maps and seed files.
func FromFiles(paths []string, stdin io.Reader, note func(string)) ([]suite.Problem, error) {
	closures, floods := benchclosure.Problem(), flood.Problem()
	closures.Cases, floods.Cases = nil, nil
	taken := map[string]bool{}
	for _, path := range paths {
		name := caseName(path)
		for i := 2; taken[name]; i++ {
			name = fmt.Sprintf("%s_%d", caseName(path), i)
		}
		taken[name] = true
		problem := &closures
		c, err := textio.Read(path, stdin, func(r *textio.Reader) (suite.Case, error) {
			if gridfile.IsMap(r) {
				problem = &floods
				open, err := gridfile.ReadMap(r)
				if err != nil {
					return suite.Case{}, err
				}
				return flood.FileCase(name, open), nil
			}
			seeds, err := gridfile.ReadDistinctSeeds(r, closure.Knight())
			for _, text := range seeds.Notes {
				note(text)
			}
			return benchclosure.FileCase(name, seeds.Points), err
		})
		if err != nil {
			return nil, err
		}
		// Solving it now finds a file that cannot be a case before anything is written.
		instance, err := c.Build()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", textio.NameOf(path), err)
		}
		c.Build = func() (suite.Instance, error) { return instance, nil }
		problem.Cases = append(problem.Cases, c)
	}
	return []suite.Problem{closures, floods}, nil
}

// caseName keeps out of a benchmark's name the characters that mean something there.
func caseName(path string) string {
	if path == "-" {
		return "stdin"
	}
	name := strings.TrimSuffix(filepath.Base(path), ".gz")
	if stem := strings.TrimSuffix(name, filepath.Ext(name)); stem != "" {
		name = stem
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, name)
}
