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
	"example.com/gridlab/bench/paint"
	"example.com/gridlab/bench/regions"
	"example.com/gridlab/bench/trial"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
)

// Problems returns every problem.
func Problems() []suite.Problem {
	return []suite.Problem{king.Problem(), leaper.Problem(), benchclosure.Problem(), flood.Problem(), paint.Problem(), regions.Problem(), regions.LabelProblem(), trial.Problem()}
}

// FromFiles returns the problems whose cases are these maps, images and seed files.
func FromFiles(paths []string, stdin io.Reader, note func(string)) ([]suite.Problem, error) {
	problems := []suite.Problem{benchclosure.Problem(), flood.Problem(), paint.Problem(), regions.Problem(), regions.LabelProblem()}
	for i := range problems {
		problems[i].Cases = nil
	}
	taken := map[string]bool{}
	for _, path := range paths {
		name := caseName(path)
		for i := 2; taken[name]; i++ {
			name = fmt.Sprintf("%s_%d", caseName(path), i)
		}
		taken[name] = true
		open, seeds, err := readCase(path, stdin)
		for _, text := range seeds.Notes {
			note(text)
		}
		if err != nil {
			return nil, err
		}
		first, cases := 0, []suite.Case{benchclosure.FileCase(name, seeds.Points)}
		if open != nil {
			first, cases = 1, []suite.Case{flood.FileCase(name, open), paint.FileCase(name, open), regions.FileCase(name, open), regions.LabelFileCase(name, open)}
		}
		// Solving it now finds a file that cannot be a case before anything is written.
		instance, err := cases[0].Build()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", textio.NameOf(path), err)
		}
		cases[0].Build = func() (suite.Instance, error) { return instance, nil }
		for i, c := range cases {
			problems[first+i].Cases = append(problems[first+i].Cases, c)
		}
	}
	return problems, nil
}

// readCase returns either a board or seeds.
func readCase(path string, stdin io.Reader) (open *grid.Board, seeds gridfile.Seeds, err error) {
	open, err = textio.ReadRaw(path, stdin, func(name string, source io.Reader) (*grid.Board, error) {
		return gridfile.Threshold(0).ReadImageOr(name, source, func(r *textio.Reader) (_ *grid.Board, err error) {
			if gridfile.IsMap(r) {
				return gridfile.ReadMap(r)
			}
			seeds, err = gridfile.ReadDistinctSeeds(r, closure.Options{})
			return nil, err
		})
	})
	return open, seeds, err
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
