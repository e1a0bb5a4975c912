package gotest

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"

	"example.com/gridlab/bench/internal/sys/proc"
)

// Tree is a folder in a Go module, from which packages are built.
type Tree struct {
	// Dir is where the go command runs.
	Dir string
	// Scratch is a folder for binaries and for temporary files, which the caller removes.
	Scratch string
	// Env is added to the environment of the go command.
	Env []string
	// Source is the folder that holds the user's own code.
	Source string
	Flags  *Flags
	// Building, if set, is called before each go command, and its result after it.
	Building func() (done func())

	// linker is the -ldflags of GOFLAGS, which ours would otherwise replace.
	linker string
}

// Package is a package of a tree.
type Package struct {
	ImportPath, Dir           string
	TestGoFiles, XTestGoFiles []string

	tree   *Tree
	binary string
	// layout is the seed of the binary's layout, or 0 before it is built.
	layout int
}

// TestFiles returns the names of the test files that the build takes.
func (p *Package) TestFiles() []string { return slices.Concat(p.TestGoFiles, p.XTestGoFiles) }

// Packages returns the packages that the patterns match. If lenient is set, a pattern
// may name one that this tree does not have.
func (t *Tree) Packages(ctx context.Context, patterns []string, lenient bool) (packages []*Package, err error) {
	defaults, err := t.GoEnv(ctx, "GOFLAGS")
	if err != nil {
		return nil, err
	}
	words, _ := shellquote.Split(defaults)
	for _, word := range words {
		if linker, ok := strings.CutPrefix(strings.TrimLeft(word, "-"), "ldflags="); ok {
			t.linker = linker
		}
	}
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

// GoEnv returns a setting of the go command, as it is in this tree.
func (t *Tree) GoEnv(ctx context.Context, name string) (string, error) {
	value, err := t.goCommand(ctx, "env", name)
	return strings.TrimSpace(string(value)), err
}

// Link builds the test binary with its functions in an order that follows from layout,
// which must be positive. Where code lies can alone change its speed by a few percent.
func (p *Package) Link(ctx context.Context, layout int) error {
	if p.layout == layout {
		return nil
	}
	if p.binary == "" {
		dir, err := os.MkdirTemp(p.tree.Scratch, "bin")
		if err != nil {
			return err
		}
		p.binary = filepath.Join(dir, path.Base(p.ImportPath)+".test")
		if runtime.GOOS == "windows" {
			p.binary += ".exe"
		}
	}
	// Leaving out the symbols and the debugging data, as go test does, saves time.
	linker := strings.TrimSpace(fmt.Sprintf("%s -s -w -randlayout=%d", cmp.Or(p.tree.Flags.linker, p.tree.linker), layout))
	args := slices.Concat([]string{"test", "-c", "-vet=off", "-buildvcs=false", "-o", p.binary, "-ldflags=" + linker}, p.tree.Flags.build, []string{p.ImportPath})
	if _, err := p.tree.goCommand(ctx, args...); err != nil {
		return err
	}
	p.layout = layout
	return nil
}

// temporary keeps what a stopped program leaves behind where it will be removed.
func (t *Tree) temporary() []string {
	return []string{"TMPDIR=" + t.Scratch, "GOTMPDIR=" + t.Scratch, "TMP=" + t.Scratch}
}

func (t *Tree) goCommand(ctx context.Context, args ...string) ([]byte, error) {
	const maxListing = 256 << 20
	if t.Building != nil {
		defer t.Building()()
	}
	result, err := proc.Run(ctx, proc.Command{Args: append([]string{"go"}, args...), Dir: t.Dir, Env: append(t.temporary(), t.Env...), MaxOutput: maxListing})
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
