package reach

import (
	"bytes"
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/perf/benchunit"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/sys/checkout"
	"example.com/gridlab/bench/internal/sys/gosource"
	"example.com/gridlab/bench/internal/sys/textio"
)

// notData matches the files that are there for people and tools: prose, Go code, and the settings of CI. A file
// that is missing here costs a look, and hides nothing.
var notData = textio.Pattern(`(?i)(^|/)(\.(git\w*|\w+ignore|circleci|gitlab-ci|golangci|travis|editorconfig|codecov|goreleaser)\b|` +
	`(readme|license|licence|copying|notice|authors|contributors|codeowners|changelog|makefile|dockerfile)[^/]*$|` +
	`go\.(mod|sum|work|work\.sum)$|vendor/modules\.txt$)|\.(go|md|rst|adoc)$`)

func isData(file string) bool {
	return !notData().MatchString(file) || strings.Contains("/"+file, "/testdata/")
}

// isInput reports whether a program may open a file, since a string of the user's code names it, or it may do so unnamed.
func (c *Choice) isInput(file string) bool {
	if c.needsNoName(file) {
		return true
	}
	isBuiltIn := c.buildsFolderOf(file)
	// One package may have the path that another lists.
	var traits trait
	for s := range c.ownSurveys {
		traits |= s.traits
		if traits.finds(file) || mayName(s.texts, file, isBuiltIn) {
			return true
		}
	}
	return false
}

// needsNoName reports whether code may come to a file that it does not name. The path of data can be computed in any way.
func (c *Choice) needsNoName(file string) bool {
	return isData(file) || slices.ContainsFunc(c.programs, func(p build.Program) bool { return c.isNamedInData(p, file) })
}

// ownSurveys yields those of the user's packages, on all sides.
func (c *Choice) ownSurveys(yield func(*survey) bool) {
	for _, p := range c.programs {
		for _, u := range p.Units {
			if u.IsOwn && !yield(c.survey(u)) {
				return
			}
		}
	}
}

// isNamedInData reports whether a file of data below a program's folder has the name of another file, as a list of inputs would.
func (a *Analyser) isNamedInData(p build.Program, file string) bool {
	return slices.ContainsFunc(a.naming[filepath.Join(p.Root, file)], func(at string) bool { return checkout.Within(at, p.Dir) })
}

// findNaming reads the data of a repository once, for all of some files that need a name and have not been looked for.
func (a *Analyser) findNaming(root string, files []string) {
	entries := map[string]*regexp.Regexp{}
	for _, file := range files {
		key := filepath.Join(root, file)
		if _, isKnown := a.naming[key]; !isKnown && !isData(file) && path.Ext(file) != ".go" {
			a.naming[key] = nil
			// A path stands by itself, unlike a link in a text.
			entries[key] = regexp.MustCompile(`(^|[\s"',;=:>])(/?[\w.-]+/)*` + regexp.QuoteMeta(path.Base(file)) + `($|[\s"',;:<])`)
		}
	}
	if root == "" || len(entries) == 0 {
		return
	}
	// What cannot be read names nothing.
	_ = filepath.WalkDir(root, func(at string, found fs.DirEntry, _ error) error {
		if found == nil || !found.Type().IsRegular() || !isData(filepath.ToSlash(at[len(root):])) {
			return nil
		}
		text, _ := os.ReadFile(at)
		for key, entry := range entries {
			if bytes.Contains(text, []byte(filepath.Base(key))) && entry.Match(text) {
				a.naming[key] = append(a.naming[key], at)
			}
		}
		return nil
	})
}

// learnFiles has a function sampled if it names a changed file, and gives it a doubt if it may open one in another way.
func (c *Choice) learnFiles(f *function, named, start closure) {
	if named.outside == "" && start.outside == "" {
		return
	}
	for _, file := range c.inputs {
		isBuiltIn := c.buildsFolderOf(file)
		names := func(d *decl) bool { return mayName(d.texts, file, isBuiltIn) }
		if named.outside != "" && path.Ext(file) != ".go" && slices.ContainsFunc(named.decls, func(d *decl) bool { return hasName(d.texts, file) }) {
			f.reason = cmp.Or(f.reason, because("it may read", file))
		} else if f.doubt == "" && (c.needsNoName(file) || named.traits.finds(file) || slices.ContainsFunc(named.decls, names) || slices.ContainsFunc(start.decls, names)) {
			f.doubt = because("it may read", file)
		}
	}
}

// buildsFolderOf reports whether a file is Go code in the folder of one of the programs' packages.
func (c *Choice) buildsFolderOf(file string) bool {
	return path.Ext(file) == ".go" && slices.ContainsFunc(c.programs, func(p build.Program) bool {
		dir := filepath.Join(p.Root, path.Dir(file))
		return slices.ContainsFunc(p.Units, func(u *build.Unit) bool { return u.Dir == dir })
	})
}

// fileTraitsOf returns those of a file's code, or of a declaration's.
func fileTraitsOf(code string, isTest bool) (traits trait) {
	if listing().MatchString(code) {
		traits |= listsFolder
	}
	// Product code has many a "." that is no path, and gets its folders from its callers.
	if isTest && wayIn().MatchString(code) || traits != 0 && wayIn().MatchString(separator().ReplaceAllString(code, "")) {
		traits |= knowsRepository
	}
	if strings.Contains(code, "exec.Command") {
		traits |= startsProgram
	}
	return traits
}

// finds reports whether such code may come to a file that it does not name.
func (t trait) finds(file string) bool {
	return t&listsFolder != 0 && t&knowsRepository != 0 || t&startsProgram != 0 && path.Ext(file) == ".go" && isProduct(file)
}

func hasName(texts []string, file string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return path.Base(text) == path.Base(file) })
}

// mayName looks for a file's name, for the end of that as in a pattern, or for its folder. That of a package
// which is built in does not count, since it is often an everyday word.
func mayName(texts []string, file string, isBuiltIn bool) bool {
	name, extension, folder := path.Base(file), path.Ext(file), path.Base(path.Dir(file))
	return slices.ContainsFunc(texts, func(text string) bool {
		stem, hasExtension := strings.CutSuffix(text, extension)
		return strings.HasSuffix(text, name) || extension != "" && hasExtension && (strings.HasSuffix(name, text) || strings.ContainsAny(stem, "*%")) ||
			!isBuiltIn && folder != "." && strings.Contains("/"+text+"/", "/"+folder+"/")
	})
}

// A survey is what a package's text shows without its types.
type survey struct {
	// texts has its strings, and units those that it reports to package testing.
	texts, units []string
	traits       trait
}

var (
	reportedUnit = textio.Pattern(`\.SetBytes\(|\.ReportMetric\((?:.*, *"([^"]+)"\))?`)
	// listing matches Go's ways to list a folder, and wayIn those to a folder of the repository without its name.
	listing = textio.Pattern(`\.(ReadDir|Readdir|Readdirnames|DirFS|CopyFS|Walk|WalkDir|Glob|ParseGlob)\(`)
	wayIn   = textio.Pattern(`"((\.\.?/)*(\.\.?/?|\.\.?/\*)|PWD|--show-toplevel|GOMOD)"|Glob\("\*|\.(Getwd|Caller)\(`)
	// separator matches a dot that is a later argument, as of strings.Split.
	separator = textio.Pattern(`, ?"\."`)
)

func (a *Analyser) survey(u *build.Unit) *survey {
	key := a.digestOfUnit(u)
	if a.surveys[key] != nil {
		return a.surveys[key]
	}
	s, texts := &survey{}, contents(u.Dir, u.GoFiles)
	for file := range slices.Chunk(texts, 2) {
		s.traits |= fileTraitsOf(file[1], !isProduct(file[0]))
	}
	code := strings.Join(texts, "\n")
	for _, word := range gosource.Tokens([]byte(code)) {
		if text, err := strconv.Unquote(word); err == nil {
			s.texts = append(s.texts, text)
		}
	}
	for _, found := range reportedUnit().FindAllStringSubmatch(code, -1) {
		_, unit := benchunit.Tidy(1, cmp.Or(found[1], records.AnyUnit))
		if found[0] == ".SetBytes(" {
			unit = records.UnitRate
		}
		s.units = append(s.units, unit)
	}
	s.units = slices.Compact(slices.Sorted(slices.Values(s.units)))
	a.surveys[key] = s
	return s
}

// Units returns those that the package's benchmarks may report, besides times and allocations.
func (c *Choice) Units() (units []string) {
	for _, program := range c.programs {
		for _, u := range program.Units {
			if !u.Standard && u.Imports["testing"] != nil {
				units = append(units, c.survey(u).units...)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(units)))
}
