package build

import (
	"go/ast"
	"go/token"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/sys/gosource"
	"example.com/gridlab/bench/internal/sys/textio"
)

// source is the declarations in a package's test files, by name.
type source map[string][]declaration

// declaration is the tokens of one, without comments or layout.
type declaration []string

// readSource parses a folder's test files.
func readSource(dir string, names []string) source {
	s := source{}
	for _, name := range slices.Sorted(slices.Values(names)) {
		file, err := gosource.Parse(token.NewFileSet(), filepath.Join(dir, name))
		if err != nil {
			s.addUnparsed(file.Text)
			continue
		}
		for part, words := range file.Parts() {
			s.add(part, words)
		}
	}
	return s
}

// addUnparsed takes a file that may be in a newer Go than ours, which only the compiler can judge.
// Every benchmark is taken to use all of it.
func (s source) addUnparsed(text []byte) {
	s["init"] = append(s["init"], gosource.Tokens(text))
	for _, name := range declaredIn(text) {
		s[name] = append(s[name], declaration{"func", name})
	}
}

var topLevel = textio.Pattern(`(?m)^(?:func|type) ([\pL\pN_]+)`)

// declaredIn names the functions and types of a Go file, as gofmt lays them out.
func declaredIn(text []byte) (names []string) {
	for _, found := range topLevel().FindAllSubmatch(text, -1) {
		names = append(names, string(found[1]))
	}
	return names
}

var importName = textio.Pattern(`([^/"]+)(?:/v\d+)?"$`)

// namesOf returns each name by which a benchmark may come to depend on a declaration.
func namesOf(node ast.Node) (names []string) {
	switch node := node.(type) {
	case *ast.FuncDecl:
		// A library may call a method that no test names, so it is also part of its type.
		return strings.Split(gosource.NameOf(node), ".")
	case *ast.TypeSpec:
		return []string{node.Name.Name}
	case *ast.ValueSpec:
		for _, id := range node.Names {
			names = append(names, id.Name)
		}
		// Unless it only asserts a type, a blank variable is there for what its value does.
		if names[0] == "_" && node.Type == nil {
			names = append(names, "init")
		}
	case *ast.ImportSpec:
		if node.Name != nil {
			return []string{node.Name.Name}
		}
		if found := importName().FindStringSubmatch(node.Path.Value); found != nil {
			return found[1:]
		}
	}
	return names
}

// add keeps a declaration once, though many files may have the same import.
func (s source) add(node ast.Node, d declaration) {
	for _, name := range namesOf(node) {
		if name != "_" && !slices.ContainsFunc(s[name], d.equals) {
			s[name] = append(s[name], d)
		}
	}
}

func (d declaration) equals(other declaration) bool { return slices.Equal(d, other) }

// functions returns the names of those that match.
func (s source) functions(pattern *regexp.Regexp) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s)), func(name string) bool {
		return !pattern.MatchString(name) || !slices.ContainsFunc(s[name], func(d declaration) bool {
			at := slices.Index(d, name)
			return at > 0 && d[at-1] == "func"
		})
	})
}

// reach returns some functions' names, and those in the test files that they use, however
// indirectly. That takes in what runs before every benchmark.
func (s source) reach(functions ...string) []string {
	names, seen := slices.Concat(functions, []string{"TestMain", "init"}), map[string]bool{}
	for _, name := range names {
		seen[name] = true
	}
	for i := 0; i < len(names); i++ {
		for _, d := range s[names[i]] {
			for _, word := range d {
				if s[word] != nil && !seen[word] {
					seen[word], names = true, append(names, word)
				}
			}
		}
	}
	return names
}

// same reports whether a function, and all that it uses in the test files, reads the same
// in both, apart from comments and layout.
func (s source) same(other source, function string) bool {
	return !slices.ContainsFunc(s.reach(function), func(name string) bool {
		return !slices.EqualFunc(s[name], other[name], declaration.equals)
	})
}
