package gotest

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/sys/proc"
)

// Tree is a folder in a Go module, from which packages are built.
type Tree struct {
	// Dir is where the go command runs.
	Dir string
	// Scratch is a folder for temporary files, and GoScratch one for binaries and whatever
	// else belongs under GOTMPDIR. They may be the same. The caller removes them.
	Scratch, GoScratch string
	// Env is added to the environment of the go command.
	Env []string
	// Source is the folder that holds the user's own code.
	Source string
	Flags  *Flags
	// Building, if set, is called before each go command, and its result after it.
	Building func() (done func())

	// GoVersion is that of the toolchain which builds this tree. Packages sets it.
	GoVersion string
	goRoot    string
}

// Package is a package of a tree.
type Package struct {
	ImportPath, Dir           string
	TestGoFiles, XTestGoFiles []string

	// Units is what the Unit lines of its benchmarks say. Discover sets it.
	Units benchfmt.UnitMetadataMap `json:"-"`

	tree *Tree
	// benchmarks are the chosen ones, in the order in which they ran.
	benchmarks []*Benchmark
	binary     string
	// layout is the seed of the binary's layout, or 0 before it is built.
	layout int
}

// TestFiles returns the names of the test files that the build takes.
func (p *Package) TestFiles() []string { return slices.Concat(p.TestGoFiles, p.XTestGoFiles) }

// Packages returns the packages that the patterns match. If lenient is set, a pattern
// may name one that this tree does not have.
func (t *Tree) Packages(ctx context.Context, patterns []string, lenient bool) (packages []*Package, err error) {
	toolchain, err := t.GoEnv(ctx, "GOVERSION", "GOROOT")
	if err != nil {
		return nil, err
	}
	t.GoVersion, t.goRoot = toolchain["GOVERSION"], toolchain["GOROOT"]
	args := []string{"list", "-buildvcs=false", "-json=ImportPath,Dir,GoFiles,CgoFiles,TestGoFiles,XTestGoFiles", "-e=" + strconv.FormatBool(lenient)}
	listing, err := t.goCommand(ctx, slices.Concat(args, t.Flags.build, []string{"--"}, patterns)...)
	for decoder := json.NewDecoder(bytes.NewReader(listing)); err == nil && decoder.More(); {
		var p struct {
			Package
			GoFiles, CgoFiles []string
		}
		err = decoder.Decode(&p)
		if len(p.GoFiles)+len(p.CgoFiles)+len(p.TestFiles()) > 0 {
			p.tree, packages = t, append(packages, &p.Package)
		}
	}
	return packages, err
}

// Folders returns the folder of every package that goes into the patterns' test binaries.
func (t *Tree) Folders(ctx context.Context, patterns []string) ([]string, error) {
	args := []string{"list", "-buildvcs=false", "-e", "-deps", "-test", "-f={{.Dir}}"}
	listing, err := t.goCommand(ctx, slices.Concat(args, t.Flags.build, []string{"--"}, patterns)...)
	return strings.Split(strings.TrimSpace(string(listing)), "\n"), err
}

// GoEnv returns settings of the go command, as the user has them in a folder.
func GoEnv(ctx context.Context, dir string, names ...string) (map[string]string, error) {
	return (&Tree{Dir: dir}).GoEnv(ctx, names...)
}

// GoEnv returns settings of the go command, as they are in this tree.
func (t *Tree) GoEnv(ctx context.Context, names ...string) (settings map[string]string, err error) {
	listing, err := t.goCommand(ctx, append([]string{"env", "-json"}, names...)...)
	if err == nil {
		err = json.Unmarshal(listing, &settings)
	}
	return settings, err
}

// VariesLayout reports whether the linker has -randlayout.
func (t *Tree) VariesLayout() bool {
	// A version may go on with experiments, and one in development has no number.
	number, _, _ := strings.Cut(t.GoVersion, " ")
	return !version.IsValid(number) || version.Compare(version.Lang(number), "go1.23") >= 0
}

// Link builds the test binary with its functions in an order that follows from layout,
// which must be positive. Where code lies can alone change its speed by a few percent.
func (p *Package) Link(ctx context.Context, layout int) error {
	if p.layout == layout || p.layout != 0 && !p.tree.VariesLayout() {
		return nil
	}
	// Each layout gets a new folder, so that nothing about its path stays with one side.
	dir, err := newFolder(p.tree.GoScratch)
	if err != nil {
		return err
	}
	if p.binary != "" {
		_ = os.RemoveAll(filepath.Dir(p.binary))
	}
	p.binary = filepath.Join(dir, path.Base(p.ImportPath)+".test")
	if runtime.GOOS == "windows" {
		p.binary += ".exe"
	}
	// Leaving out the symbols and the debugging data, as go test does, saves time.
	linker := strings.TrimSpace(p.tree.Flags.linker + " -s -w")
	if p.tree.VariesLayout() {
		linker += fmt.Sprintf(" -randlayout=%d", layout)
	}
	args := slices.Concat([]string{"test", "-c", "-vet=off", "-buildvcs=false", "-o", p.binary, "-ldflags=" + linker}, p.tree.Flags.build, []string{p.ImportPath})
	if _, err := p.tree.goCommand(ctx, args...); err != nil {
		return err
	}
	p.layout = layout
	return nil
}

// temporary keeps what a stopped program leaves behind where it will be removed.
func temporary(dir, goDir string) []string {
	return []string{"TMPDIR=" + dir, "TMP=" + dir, "GOTMPDIR=" + goDir}
}

// newFolder makes a folder whose name is short, since the path of a Unix socket must be,
// and always as long, since a benchmark may handle it.
func newFolder(parent string) (string, error) {
	for {
		dir := filepath.Join(parent, strings.ToLower(rand.Text()[:5]))
		if err := os.Mkdir(dir, 0o777); !errors.Is(err, fs.ErrExist) {
			return dir, err
		}
	}
}

func (t *Tree) goCommand(ctx context.Context, args ...string) ([]byte, error) {
	const maxListing = 256 << 20
	if t.Building != nil {
		defer t.Building()()
	}
	env := t.Env
	if t.Scratch != "" {
		env = append(temporary(t.Scratch, t.GoScratch), env...)
	}
	result, err := proc.Run(ctx, proc.Command{Args: append([]string{"go"}, args...), Dir: t.Dir, Env: env, MaxOutput: maxListing})
	if err != nil || result.Ending == proc.Finished {
		return result.Output, err
	}
	return nil, errors.New(cmp.Or(causeOf(result.Errors), result.Status))
}

// causeOf returns the first few things that the go command complained of, as one line.
func causeOf(output string) string {
	const shown = 3
	var causes []string
	for line := range strings.Lines(output) {
		if !strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "go: downloading") && !strings.HasPrefix(line, "FAIL") {
			causes = append(causes, strings.TrimSpace(line))
		}
	}
	return strings.Join(causes[:min(len(causes), shown)], "; ")
}
