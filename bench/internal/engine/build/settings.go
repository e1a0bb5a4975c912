package build

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"example.com/gridlab/bench/internal/sys/checkout"
	"example.com/gridlab/bench/internal/sys/textio"
)

var assignment = textio.Pattern(`^[A-Za-z_]\w*=`)

// override takes in the settings of a variant.
func (f *Flags) override(settings string) error {
	words, err := shellquote.Split(settings)
	if err != nil {
		return err
	}
	var flags []string
	// awaiting is a flag whose value may be the next word, as in -gcflags all=-N.
	awaiting := ""
	for _, word := range words {
		name, _, hasValue := cutFlag(word)
		takesValue, isKnown := flagTakesValue(awaiting)
		switch isFlag := strings.HasPrefix(word, "-"); {
		case takesValue:
			flags, awaiting = append(flags, word), ""
		case assignment().MatchString(word) && awaiting != "" && !isKnown:
			return fmt.Errorf("%s may be a variable or the value of -%s; put it first, or write -%[2]s=%[1]s", word, awaiting)
		case assignment().MatchString(word):
			if f.Env, awaiting = append(f.Env, word), ""; isIgnored(word) {
				return fmt.Errorf("%s is not valid, and Go would ignore it", word)
			}
		case !isFlag && (awaiting == "" || isKnown):
			return fmt.Errorf("%s is neither NAME=value nor a flag of go test", textio.Quote(word))
		case isFlag && !hasValue:
			flags, awaiting = append(flags, word), name
		default:
			flags, awaiting = append(flags, word), ""
		}
	}
	return f.Parse(flags)
}

// isIgnored recognises the bad values that Go does not complain of. A column with one would pass
// for a setting that makes no difference.
func isIgnored(setting string) bool {
	name, value, _ := strings.Cut(setting, "=")
	valid, isChecked := map[string]string{"GOGC": `off|-?\d+`, "GOMAXPROCS": `0*[1-9]\d*`, "GOAMD64": `v[1-4]`}[name]
	return isChecked && !regexp.MustCompile("^(|"+valid+")$").MatchString(value)
}

// anchorEnv makes the paths in a copy's environment lead into the copy. Otherwise every side
// would be built with the working tree's files.
func (t *Tree) anchorEnv(repository checkout.Repository) {
	if workspace := t.Getenv("GOWORK"); filepath.IsAbs(workspace) {
		t.Flags.Env = append(t.Flags.Env, "GOWORK="+checkout.Mirrored(t.root, workspace))
	}
	for _, name := range []string{"CGO_CFLAGS", "CGO_CPPFLAGS", "CGO_CXXFLAGS", "CGO_LDFLAGS"} {
		words := strings.Split(t.Getenv(name), " ")
		for i, word := range words {
			if at := strings.Index(word, string(repository)); at >= 0 && checkout.Within(word[at:], string(repository)) {
				words[i] = word[:at] + checkout.Mirrored(t.root, word[at:])
			}
		}
		if value := strings.Join(words, " "); value != t.Getenv(name) {
			t.Flags.Env = append(t.Flags.Env, name+"="+value)
		}
	}
}

// buildFlags returns those of GOFLAGS too.
func (t *Tree) buildFlags() []string {
	ambient, _ := shellquote.Split(t.Go.GOFLAGS)
	return slices.Concat(ambient, t.Flags.build)
}

// buildFlag returns the value of one.
func (t *Tree) buildFlag(wanted string) (last string) {
	for _, flag := range t.buildFlags() {
		if name, value, _ := cutFlag(flag); name == wanted {
			last = value
		}
	}
	return last
}

// toolFlags returns the flags for the compiler and the assembler, each with a pattern. One that has none is
// for every package that the user named, though we build them one by one.
func (t *Tree) toolFlags() (flags []string) {
	for _, flag := range t.buildFlags() {
		name, value, _ := cutFlag(flag)
		switch value = strings.TrimSpace(value); {
		case name != "gcflags" && name != "asmflags":
		case value != "" && value[0] != '-':
			flags = append(flags, flag)
		default:
			for _, pattern := range t.patterns {
				// Such a pattern cannot be an absolute path.
				if relative, err := filepath.Rel(t.Dir, pattern); err == nil {
					pattern = "./" + filepath.ToSlash(relative)
				}
				flags = append(flags, "-"+name+"="+pattern+"="+value)
			}
		}
	}
	return flags
}

// anchorFlags does the same as [Tree.anchorEnv] for the files that build flags name.
func (t *Tree) anchorFlags(userDir string) error {
	profile, modfile, overlay := t.buildFlag("pgo"), t.buildFlag("modfile"), t.buildFlag("overlay")
	// A profile or an overlay is seldom committed.
	locate := func(name string) string {
		if _, err := os.Stat(filepath.Join(t.Dir, name)); filepath.IsAbs(name) {
			return name
		} else if err != nil {
			return filepath.Join(userDir, name)
		}
		return filepath.Join(t.Dir, name)
	}
	if profile != "" && profile != "auto" && profile != "off" {
		t.Flags.build = append(t.Flags.build, "-pgo="+locate(profile))
	}
	if own := checkout.Mirrored(t.root, modfile); filepath.IsAbs(modfile) && checkout.Within(own, t.Source) {
		t.Flags.build = append(t.Flags.build, "-modfile="+own)
	}
	if overlay == "" {
		return nil
	}
	t.Flags.build = append(t.Flags.build, "-overlay="+t.root+".overlay")
	return t.mirrorOverlay(locate(overlay), t.root+".overlay")
}

// mirrorOverlay writes an overlay that replaces the copy's files, where the user's replaces their own.
func (t *Tree) mirrorOverlay(from, to string) error {
	o, err := readOverlay(from)
	if err != nil {
		return fmt.Errorf("-overlay: %w", err)
	}
	for path, replacement := range maps.Clone(o.Replace) {
		if filepath.IsAbs(path) {
			o.Replace[checkout.Mirrored(t.root, path)] = replacement
		}
	}
	return o.write(to)
}

// goProgram returns the go command that the tree's PATH leads to.
func (t *Tree) goProgram() (string, error) {
	path := t.Getenv("PATH")
	if path == os.Getenv("PATH") {
		return "go", nil
	}
	for _, dir := range filepath.SplitList(path) {
		if program, err := exec.LookPath(filepath.Join(dir, "go")); err == nil && filepath.IsAbs(program) {
			return program, nil
		}
	}
	return "", fmt.Errorf("there is no go command in the absolute folders of PATH=%s", path)
}
