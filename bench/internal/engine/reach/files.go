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
// any way, so code that opens files may open any data. Other files it must name or find.
func (c *closure) mayRead(files []string) string {
	if c.does&(opensFiles|findsFiles) == 0 {
		return ""
	}
	for _, file := range files {
		isData := !notData().MatchString(file) || strings.Contains("/"+file, "/testdata/")
		if isData || c.does&findsFiles != 0 || c.names(file) {
			return file
		}
	}
	return ""
}

// names reports whether a string has a file's name, or its extension as a pattern would.
func (c *closure) names(file string) bool {
	name, extension := path.Base(file), path.Ext(file)
	return slices.ContainsFunc(c.decls, func(d *decl) bool {
		return slices.ContainsFunc(d.texts, func(text string) bool {
			stem, hasExtension := strings.CutSuffix(text, extension)
			return strings.HasSuffix(text, name) || extension != "" && hasExtension && (stem == "" || strings.ContainsAny(stem, "*%"))
		})
	})
}
