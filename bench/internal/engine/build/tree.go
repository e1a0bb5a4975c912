package build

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
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/gridlab/bench/internal/sys/checkout"
	"example.com/gridlab/bench/internal/sys/proc"
)

// Tree is one variant of the user's code, in the folder from which it is built.
type Tree struct {
	// Variant is its --new and its --with as they were typed, and Settings just the latter.
	Variant, Settings string
	// Revision describes that to the user.
	Revision string
	// Dir is where the go command runs, and Source the folder that holds the user's own code.
	Dir, Source string
	// Scratch is a folder for temporary files, and GoScratch one for binaries and whatever
	// else belongs under GOTMPDIR. They may be the same.
	Scratch, GoScratch string
	Flags              Flags
	// Go is what the go command says of itself here.
	Go       struct{ GOVERSION, GOROOT, GOMODCACHE, GOFLAGS, GOTMPDIR, GOWORK string }
	Packages []*Package
	// Lender is the tree whose tests it has, if it has not its own.
	Lender *Tree

	// patterns are the user's, as they are meant here.
	patterns []string
	modules  []module
	// used is every package that goes into its binaries.
	used []listing
	// units is made from that when it is first needed, under unitsLock.
	units     map[string]*Unit
	unitsLock sync.Mutex
	// These are set only for a copy. commit is "" for the working tree.
	commit, root string
	files        *checkout.Copy
	// attempt is the result folder that it comes from, if any. edits are what it has beyond its commit, which for the working tree is head.
	attempt, head string
	edits         checkout.Edits
}

func (t *Tree) String() string {
	name := strings.TrimSuffix(t.Revision+" with "+t.Settings, " with ")
	if t.Lender != nil {
		return name + " under the tests of " + t.Lender.Revision
	}
	return name
}

// IsSameRevision reports whether two trees differ at most in their settings.
func (t *Tree) IsSameRevision(other *Tree) bool {
	return t.commit == other.commit && t.attempt == other.attempt
}

// IsCopy reports whether the tree is a copy of its own, and not the user's folder.
func (t *Tree) IsCopy() bool { return t.root != "" }

// configure asks the go command for its settings, and completes the tree's from them.
func (w *Workshop) configure(ctx context.Context, t *Tree) (err error) {
	if t.Scratch = w.scratch; t.Getenv("TMPDIR") != os.Getenv("TMPDIR") {
		if t.Scratch, err = w.scratchIn(t.Getenv("TMPDIR")); err != nil {
			return fmt.Errorf("TMPDIR: %w", err)
		}
	}
	listing, err := t.goCommand(ctx, "env", "-json", "GOVERSION", "GOROOT", "GOMODCACHE", "GOFLAGS", "GOTMPDIR", "GOWORK")
	if err != nil {
		return err
	}
	if err := json.Unmarshal(listing, &t.Go); err != nil {
		return err
	}
	// Earlier ones lack flags that runs need, such as -test.skip.
	if oldest := "go1.20"; !t.isAtLeast(oldest) {
		return fmt.Errorf("the go command is %s, and gridlab needs %s or later; a newer one builds your module too", t.Go.GOVERSION, oldest)
	}
	if err := t.Flags.inherit(t.Go.GOFLAGS); err != nil {
		return err
	}
	if t.GoScratch, err = w.scratchIn(t.Go.GOTMPDIR); err != nil {
		return fmt.Errorf("GOTMPDIR: %w", err)
	}
	if t.Flags.isShuffled() {
		w.Note("every run has the order of -shuffle=%s", t.Flags.shuffle)
	}
	if !t.variesLayout() {
		w.Note("%s has no -randlayout, so the intervals leave out the luck of where code lies, which can be a few percent", t.Go.GOVERSION)
	}
	for _, pattern := range []string{t.Flags.Bench, t.Flags.Skip} {
		if _, err := regexp.Compile(pattern); err != nil {
			return fmt.Errorf("the benchmark pattern: %w", err)
		}
	}
	return nil
}

// variesLayout reports whether the linker has -randlayout.
func (t *Tree) variesLayout() bool { return t.isAtLeast("go1.23") }

// IsNewerThan reports whether the tree's Go has a later language than some version.
func (t *Tree) IsNewerThan(other string) bool {
	return version.Compare(version.Lang(t.Go.GOVERSION), version.Lang(other)) > 0
}

func (t *Tree) isAtLeast(language string) bool {
	// A version may go on with experiments, and one in development has no number.
	number, _, _ := strings.Cut(t.Go.GOVERSION, " ")
	return !version.IsValid(number) || version.Compare(version.Lang(number), language) >= 0
}

// Getenv returns a variable as the tree's programs have it.
func (t *Tree) Getenv(name string) string {
	for _, setting := range slices.Backward(t.Flags.Env) {
		if value, found := strings.CutPrefix(setting, name+"="); found {
			return value
		}
	}
	return os.Getenv(name)
}

// Env returns what is added to the environment of the tree's programs. What one of them leaves
// in its temporary folder, or under GOTMPDIR, is removed with the workshop.
func (t *Tree) Env(temporary string) []string {
	env := slices.Concat(t.Flags.Env, []string{"TMPDIR=" + temporary, "TMP=" + temporary})
	if t.GoScratch != "" {
		env = append(env, "GOTMPDIR="+t.GoScratch)
	}
	return env
}

// NewFolder makes a folder whose name is short, since the path of a Unix socket must be,
// and always as long, since a benchmark may handle it.
func NewFolder(parent string) (string, error) {
	for {
		dir := filepath.Join(parent, strings.ToLower(rand.Text()[:5]))
		if err := os.Mkdir(dir, 0o777); !errors.Is(err, fs.ErrExist) {
			return dir, err
		}
	}
}

func (t *Tree) goCommand(ctx context.Context, args ...string) ([]byte, error) {
	return t.goCommandWith(ctx, toolchain{}, args)
}

// A toolchain is a go command and what it needs in its environment. The zero value is the tree's own.
type toolchain struct {
	program string
	env     []string
}

func (t *Tree) goCommandWith(ctx context.Context, with toolchain, args []string) ([]byte, error) {
	const maxListing = 256 << 20
	result, err := t.runGo(ctx, with, proc.Command{Args: args, MaxOutput: maxListing})
	if err != nil || result.Ending == proc.Finished {
		return result.Output, err
	}
	return nil, goFailure{cmp.Or(result.Errors, result.Status)}
}

// runGo takes a command with the go command's arguments.
func (t *Tree) runGo(ctx context.Context, with toolchain, c proc.Command) (proc.Result, error) {
	if t.files != nil {
		defer t.files.WithSurroundings()()
	}
	program, err := t.goProgram()
	if err != nil {
		return proc.Result{}, err
	}
	c.Args, c.Dir, c.Env = append([]string{cmp.Or(with.program, program)}, c.Args...), t.Dir, slices.Concat(t.Env(t.Scratch), with.env)
	return proc.Run(ctx, c)
}

// goJSON returns the values that a go command prints.
func goJSON[T listing | module](ctx context.Context, t *Tree, args []string) (values []T, err error) {
	output, err := t.goCommand(ctx, args...)
	for decoder := json.NewDecoder(bytes.NewReader(output)); err == nil && decoder.More(); {
		var value T
		err = decoder.Decode(&value)
		values = append(values, value)
	}
	return values, err
}

// goFailure is what a go command complained of.
type goFailure struct{ output string }

// Error returns the first few things, as one line.
func (f goFailure) Error() string {
	const shown = 3
	var causes []string
	for line := range strings.Lines(f.output) {
		if !strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "go: downloading") && !strings.HasPrefix(line, "FAIL") {
			causes = append(causes, strings.TrimSpace(line))
		}
	}
	return strings.Join(causes[:min(len(causes), shown)], "; ")
}
