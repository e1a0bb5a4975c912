package engine

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// A package may import its own layer and those after it. Tests count too.
func TestImportsGoOneWay(t *testing.T) {
	const module = "example.com/gridlab/"
	layers := []string{"bench/cmd/", "bench/internal/cmd/", "bench/internal/catalog/", "bench/internal/percolation/", "bench/internal/judge/", "bench/internal/gridfile/"}
	within := func(path string, folders ...string) bool {
		return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(path+"/", module+folder) })
	}
	allowed := func(from, to string) bool {
		switch {
		case within(from, "impl/"):
			return within(to, "impl/")
		case within(from, "bench/internal/sys/"):
			return within(to, "bench/internal/sys/")
		case within(from, "bench/internal/engine/"):
			return within(to, "bench/internal/engine/", "bench/internal/sys/")
		}
		layer := slices.IndexFunc(layers, func(folder string) bool { return within(from, folder) })
		return layer < 0 || !within(to, layers[:layer]...)
	}
	listing, err := exec.Command("go", "list", "-e", "-f", `{{.ImportPath}} {{join .Imports " "}} {{join .TestImports " "}} {{join .XTestImports " "}}`, module+"...").Output()
	if err != nil || !strings.Contains(string(listing), module+"bench/internal/engine/schedule ") {
		t.Fatalf("go list: %v\n%s", err, listing)
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, module) && !allowed(paths[0], imported) {
				t.Errorf("%s must not import %s", paths[0], imported)
			}
		}
	}
}
