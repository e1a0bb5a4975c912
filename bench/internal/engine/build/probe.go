package build

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"example.com/gridlab/bench/internal/sys/checkout"
	"example.com/gridlab/bench/internal/sys/textio"
)

// probeSource wraps the methods of testing.B that wrapped matches, once those have been renamed.
//
//go:embed probe.go.txt
var probeSource []byte

var wrapped = textio.Pattern(`(?m)^func \(b \*B\) (StartTimer|StopTimer|ResetTimer|runN|doBench)\(`)

// A Probe is a kind of test binary whose package testing has the additions of probe.go.txt. It is never timed.
type Probe int

// The probes.
const (
	// Counting counts the statements that run.
	Counting Probe = iota
	// Hasty counts them several times as fast, but its goroutines lose some of each other's counts.
	Hasty
	// Uncounted has no counters, since those change what is inlined, and so what is allocated.
	Uncounted
	// Observing shows which code of the package's Observed ones runs, also in a set-up. It is nearly as fast as plain code.
	Observing
)

// A probed is the path of such a binary, or why there is none.
type probed struct {
	binary string
	err    error
}

// Probed returns the path of a binary. It is built when it is first asked for.
func (p *Package) Probed(ctx context.Context, kind Probe) (string, error) {
	if p.probed[kind] == (probed{}) {
		binary, err := p.compileProbed(ctx, kind)
		if ctx.Err() != nil {
			return "", ctx.Err()
		}
		p.probed[kind] = probed{binary, err}
	}
	return p.probed[kind].binary, p.probed[kind].err
}

// LinkCounting builds the counting binaries of several packages. One that fails says so when it is asked for.
func (w *Workshop) LinkCounting(ctx context.Context, packages []*Package) error {
	return w.meter.During("building with counters", func() error {
		return inParallel(packages, func(p *Package) error {
			_, _ = p.Probed(ctx, Counting)
			return ctx.Err()
		})
	})
}

func (p *Package) compileProbed(ctx context.Context, kind Probe) (string, error) {
	t := p.Tree
	dir, err := NewFolder(t.GoScratch)
	if err != nil {
		return "", err
	}
	root, with := t.Go.GOROOT, toolchain{}
	// The go command replaces no file in the module cache, where it keeps the toolchains that it downloads.
	if checkout.Within(root, t.Go.GOMODCACHE) {
		root = filepath.Join(dir, "go")
		with = toolchain{filepath.Join(root, "bin", "go"), []string{"GOROOT=" + root, "GOTOOLCHAIN=local"}}
		err = os.Symlink(t.Go.GOROOT, root)
	}
	overlay := filepath.Join(dir, "overlay.json")
	if err := errors.Join(err, t.writeProbe(filepath.Join(root, "src", "testing"), overlay)); err != nil {
		return "", err
	}
	flags := []string{"-overlay=" + overlay}
	switch kind {
	case Counting:
		flags = append(flags, "-cover", "-covermode=atomic", "-coverpkg="+strings.Join(p.countedPatterns(), ","))
	case Hasty:
		flags = append(flags, "-cover", "-covermode=count", "-coverpkg="+strings.Join(p.countedPatterns(), ","))
	case Observing:
		flags = append(flags, "-cover", "-coverpkg="+strings.Join(p.Observed, ","))
	case Uncounted:
	}
	return p.compile(ctx, with, "", flags...)
}

// writeProbe writes an overlay that changes the package testing in some folder, besides what the user's own overlay does.
func (t *Tree) writeProbe(testing, path string) error {
	o, err := readOverlay(t.buildFlag("overlay"))
	if err != nil {
		return err
	}
	for replaced := range o.Replace {
		if strings.HasSuffix(replaced, ".go") && !strings.HasSuffix(replaced, "_test.go") {
			return errors.New("go's -cover would ignore what -overlay does to " + filepath.Base(replaced))
		}
	}
	own, err := os.ReadFile(filepath.Join(testing, "benchmark.go"))
	if err != nil {
		return err
	}
	for name, text := range map[string][]byte{"benchmark.go": wrapped().ReplaceAll(own, []byte("func (b *B) own_$1(")), "gridlab.go": probeSource} {
		replacement := filepath.Join(filepath.Dir(path), name)
		o.Replace[filepath.Join(testing, name)] = replacement
		if err := os.WriteFile(replacement, text, 0o666); err != nil {
			return err
		}
	}
	return o.write(path)
}

// An overlay is the file of the go command's flag -overlay.
type overlay struct{ Replace map[string]string }

// readOverlay returns an empty one for the path "".
func readOverlay(path string) (overlay, error) {
	o := overlay{map[string]string{}}
	if path == "" {
		return o, nil
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return o, err
	}
	return o, json.Unmarshal(text, &o)
}

func (o overlay) write(path string) error {
	text, _ := json.Marshal(o) // it has only strings
	return os.WriteFile(path, text, 0o666)
}
