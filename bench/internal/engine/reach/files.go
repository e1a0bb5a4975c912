package reach

import (
	"path"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/sys/textio"
)

// notData matches the files that are there for people and tools: prose, Go code and settings.
var notData = textio.Pattern(`(?i)(^|/)(\.|(readme|license|licence|copying|notice|authors|contributors|codeowners|changelog|makefile|dockerfile)[^/]*$|` +
	`go\.(mod|sum|work|work\.sum)$|vendor/modules\.txt$)|\.(go|md|rst|adoc)$`)

// mayRead returns the first of some files that code may open, or "". A path can be computed in
// any way, so code that opens files may open any data. Other files it must find, or it or the start must name.
func (c *closure) mayRead(files []string, start *closure) string {
	if c.does&(opensFiles|findsFiles) == 0 {
		return ""
	}
	for _, file := range files {
		isData := !notData().MatchString(file) || strings.Contains("/"+file, "/testdata/")
		if isData || c.does&findsFiles != 0 || c.names(file) || start.names(file) {
			return file
		}
	}
	return ""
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
