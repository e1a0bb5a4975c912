package reach

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/sys/progress"
)

// edit marks what differs between the sides, as «old¦new».
var edit = regexp.MustCompile(`«((?s:.*?))¦((?s:.*?))»`)

// comparison is the two sides of a module.
type comparison struct {
	trees    []*build.Tree
	programs []map[string]build.Program
	changed  []string
}

// compare commits the old side of some files, and leaves the new one in the working tree.
func compare(t *testing.T, files map[string]string, variants build.Variants, flags ...string) (c comparison) {
	t.Helper()
	dir := t.TempDir()
	for _, side := range []string{"$1", "$2"} {
		for name, text := range files {
			path := filepath.Join(dir, name)
			if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil || os.WriteFile(path, []byte(edit.ReplaceAllString(text, side)), 0o666) != nil {
				t.Fatal("cannot write", path)
			}
		}
		if side == "$1" {
			run(t, dir, "sh", "-c", "git init -q && git add . && git -c user.name=test -c user.email= -c commit.gpgsign=false commit -qm old")
		}
	}
	choice := build.Choice{Dir: dir}
	if err := choice.Flags.Parse(flags); err != nil {
		t.Fatal(err)
	}
	w, err := build.Open(choice, progress.Silent())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	variants.Old = "HEAD"
	if c.trees, err = w.Copies(t.Context(), variants); err != nil {
		t.Fatal(err)
	}
	for _, tree := range c.trees {
		programs := map[string]build.Program{}
		for _, p := range tree.Packages {
			programs[p.Row] = p.Program()
		}
		c.programs = append(c.programs, programs)
	}
	c.changed = c.trees[1].ChangedFiles(c.trees[0])
	return c
}

func run(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return string(output)
}

// choose takes one folder of the module m, as if nothing else had changed.
func (c comparison) choose(a *Analyser, folder string) *Choice {
	var changed []string
	for _, file := range c.changed {
		if strings.HasPrefix(file, folder+"/") {
			changed = append(changed, file)
		}
	}
	return a.Choose([]build.Program{c.programs[0]["m/"+folder], c.programs[1]["m/"+folder]}, changed)
}

// letters returns what follows Benchmark in some names.
func letters(names []string) string {
	return strings.ReplaceAll(strings.Join(names, ""), "Benchmark", "")
}

// marks has the letter of each function that is sampled, and a small one for each that gets a look.
func marks(functions []string, needOf func(place int) Need) (text string) {
	for i, name := range functions {
		if need, letter := needOf(i), letters([]string{name}); need.IsLook {
			text += strings.ToLower(letter)
		} else if need.Reason != "" {
			text += letter
		}
	}
	return text
}

func (c *Choice) marks() string {
	return marks(c.Functions, func(i int) Need { return c.Needs[c.Functions[i]] })
}
