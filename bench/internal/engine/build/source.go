package build

import (
	"os"
	"path/filepath"
	"slices"

	"example.com/gridlab/bench/internal/sys/gosource"
	"example.com/gridlab/bench/internal/sys/textio"
)

// source is the tokens of a package's test files. It needs no parser, so those may be in a newer Go than ours.
type source struct {
	// functions has the names of those that are no methods, in order, and bodies has their tokens.
	functions []string
	bodies    map[string][]string
	// all is every token. forBenchmarks leaves out the functions that are tests.
	all, forBenchmarks []string
}

func readSource(dir string, names []string) source {
	s := source{bodies: map[string][]string{}}
	for _, name := range names {
		// What cannot be read does not build.
		text, _ := os.ReadFile(filepath.Join(dir, name))
		tokens, start, depth := gosource.Tokens(text), 0, 0
		for i, word := range tokens {
			switch word {
			case "(", "[", "{":
				depth++
			case ")", "]", "}":
				depth--
			}
			if word == ";" && depth == 0 || i == len(tokens)-1 {
				s.add(tokens[start : i+1])
				start = i + 1
			}
		}
	}
	return s
}

func (s *source) add(declaration []string) {
	s.all = append(s.all, declaration...)
	name := ""
	if len(declaration) > 1 && declaration[0] == "func" && declaration[1] != "(" {
		name = declaration[1]
		if s.bodies[name] == nil {
			s.functions = append(s.functions, name)
		}
		s.bodies[name] = append(s.bodies[name], declaration...)
	}
	if !testName().MatchString(name) || name == "TestMain" {
		s.forBenchmarks = append(s.forBenchmarks, declaration...)
	}
}

func (s *source) named(matches func(string) bool) []string {
	return slices.DeleteFunc(slices.Clone(s.functions), func(name string) bool { return !matches(name) })
}

var topLevel = textio.Pattern(`(?m)^(?:func|type) ([\pL\pN_]+)`)

// declaredIn names the functions and types of a Go file, as gofmt lays them out.
func declaredIn(text []byte) (names []string) {
	for _, found := range topLevel().FindAllSubmatch(text, -1) {
		names = append(names, string(found[1]))
	}
	return names
}
