package build

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/sys/textio"
)

var benchmarkDeclaration = textio.Pattern(`(?m)^func (Benchmark\w*)\(`)

// findStranded looks for the lead's benchmarks that a tree has, though not in a package that it
// builds: behind a build constraint, outside the module, or in a folder that was not followed.
// Those are not new, so a gate must not pass them as such.
func (t *Tree) findStranded(lead *Tree) {
	lacking, built := map[string]bool{}, map[string]bool{}
	for _, from := range lead.Packages {
		i := slices.IndexFunc(t.Packages, func(p *Package) bool { return p.lead == from })
		for _, function := range from.Benchmarks() {
			if i < 0 || t.Packages[i].source[function] == nil {
				lacking[function] = true
			}
		}
		for _, name := range from.testFiles() {
			built[filepath.Join(from.Dir, name)] = true
		}
	}
	for _, p := range t.Packages {
		for _, name := range p.testFiles() {
			built[filepath.Join(p.Dir, name)] = p.lead != nil
		}
	}
	if t.Stranded = map[string]string{}; len(lacking) == 0 {
		return
	}
	// What cannot be read holds no benchmark.
	_ = filepath.WalkDir(t.Source, func(path string, _ fs.DirEntry, _ error) error {
		if !strings.HasSuffix(path, "_test.go") {
			return nil
		}
		text, _ := os.ReadFile(path)
		name := path[len(t.Source)+1:]
		for _, found := range benchmarkDeclaration().FindAllStringSubmatch(string(text), -1) {
			// Where the lead has it still, it is another benchmark, unless only the lead builds that.
			function, leads := found[1], filepath.Join(lead.Source, name)
			if lacking[function] && (built[leads] && !built[path] || !declares(leads, function+"(")) {
				t.Stranded[function] = filepath.ToSlash(name)
			}
		}
		return nil
	})
}
