package build

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/sys/checkout"
	"example.com/gridlab/bench/internal/sys/textio"
)

// stampNative keeps Go's build cache from serving one side, or one run, with another's code.
// The cache's key holds a package's own files, but none that C or assembly includes from
// elsewhere. So such a package gets a header with a digest of all that it might include.
func (t *Tree) stampNative() error {
	digests := map[string]string{}
	for _, l := range t.used {
		if !checkout.Within(l.Dir, t.Source) || !l.includesFromElsewhere() {
			continue
		}
		// Vendored code includes nothing of the user's, and may take long to compile.
		scope := t.root
		if before, _, isVendored := strings.Cut(filepath.ToSlash(l.Dir[len(t.Source):]), "/vendor/"); isVendored {
			scope = filepath.Join(t.Source, before, "vendor")
		}
		if digests[scope] == "" {
			digests[scope] = digest(scope, func(path string) bool { return filepath.Ext(path) != ".go" && filepath.Base(path) != stampFile })
		}
		if err := os.WriteFile(filepath.Join(l.Dir, stampFile), []byte("// "+digests[scope]+"\n"), 0o666); err != nil {
			return err
		}
	}
	return nil
}

const stampFile = "gridlab_inputs.h"

var include = textio.Pattern(`#\s*include\s*"([^"]*)"`)

func (l listing) includesFromElsewhere() bool {
	return len(l.CgoFiles) > 0 || slices.ContainsFunc(slices.Concat(l.SFiles, l.HFiles), func(name string) bool {
		text, _ := os.ReadFile(filepath.Join(l.Dir, name))
		// Of the files beside it, the go command knows only the headers.
		return slices.ContainsFunc(include().FindAllStringSubmatch(string(text), -1), func(found []string) bool {
			return strings.Contains(found[1], "/") || filepath.Ext(found[1]) != ".h"
		})
	})
}
