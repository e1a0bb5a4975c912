package reach

import (
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/sys/textio"
)

// notData matches the files that are there for people and tools: prose, Go code and settings.
var notData = textio.Pattern(`(?i)(^|/)(\.|(readme|license|licence|copying|notice|authors|contributors|codeowners|changelog|makefile|dockerfile)[^/]*$|` +
	`go\.(mod|sum|work|work\.sum)$|vendor/modules\.txt$)|\.(go|md|rst|adoc)$`)

func isData(file string) bool {
	return !notData().MatchString(file) || strings.Contains("/"+file, "/testdata/")
}

// mayRead returns the first of some files that code may open, or "". A path can be computed in
// any way, so code that opens files may open any data. Other files it must find, or it or the start must name.
func (c *closure) mayRead(files []string, start *closure) string {
	if c.does&(opensFiles|findsFiles) == 0 {
		return ""
	}
	for _, file := range files {
		if isData(file) || c.does&findsFiles != 0 || c.names(file) || start.names(file) {
			return file
		}
	}
	return ""
}

// haveSameInputs reports whether programs that have been loaded are built from the same files in the same
// way, and none of the files that changed is data or is named in their code. That needs no types.
func (a *Analyser) haveSameInputs(programs []build.Program, files []string) bool {
	first := programs[0]
	for _, program := range programs {
		isSame := slices.EqualFunc(program.Units, first.Units, func(u, v *build.Unit) bool { return a.byUnit[u] == a.byUnit[v] })
		if !isSame || !maps.Equal(program.Recipe, first.Recipe) || program.Guided {
			return false
		}
	}
	var code []string
	for _, u := range first.Units {
		if u.IncludesOthers && len(files) > 0 {
			return false
		}
		if !u.Standard {
			code = append(code, contents(u.Dir, u.GoFiles)...)
		}
	}
	return !slices.ContainsFunc(files, func(file string) bool {
		return isData(file) || slices.ContainsFunc(code, func(text string) bool { return strings.Contains(text, path.Base(file)+`"`) })
	})
}

// names reports whether any string may be part of a file's path.
func (c *closure) names(file string) bool {
	return slices.ContainsFunc(c.decls, func(d *decl) bool {
		return slices.ContainsFunc(d.texts, func(text string) bool { return mayName(text, file) })
	})
}

// mayName looks for the file's name, for the end of that as in a pattern, or for its folder. A
// package's folder does not count, since that is often an everyday word.
func mayName(text, file string) bool {
	name, extension := path.Base(file), path.Ext(file)
	stem, hasExtension := strings.CutSuffix(text, extension)
	if strings.HasSuffix(text, name) || extension != "" && hasExtension && (strings.HasSuffix(name, text) || strings.ContainsAny(stem, "*%")) {
		return true
	}
	folder := path.Base(path.Dir(file))
	return extension != ".go" && folder != "." && slices.Contains(strings.Split(text, "/"), folder)
}
