package build

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// AsksForVerbose reports whether the package's benchmarks may work differently under go test -v. It looks
// at the test files without their tests, at the packages that this names, and at the user's own.
func (p *Package) AsksForVerbose() bool {
	asks := func(text []byte) bool {
		return bytes.Contains(text, []byte("testing.Verbose")) || bytes.Contains(text, []byte(`"test.v"`))
	}
	names := p.source.forBenchmarks
	if asks([]byte(strings.Join(names, ""))) {
		return true
	}
	for _, l := range p.Tree.used {
		isNear := p.Tree.isOwn(l) || !l.Standard && slices.Contains(names, l.Name)
		if !isNear || l.isTest() {
			continue
		}
		for _, name := range l.GoFiles {
			// What cannot be read does not build.
			if text, _ := os.ReadFile(filepath.Join(l.Dir, name)); asks(text) {
				return true
			}
		}
	}
	return false
}
