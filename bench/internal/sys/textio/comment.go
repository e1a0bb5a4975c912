package textio

import (
	"strings"
)

var spreadsheetError = Pattern(`^(#(N/A|DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!)|#{4,}[,;\t]-?\d)`)

// IsSpreadsheetError reports whether a line starts with a value that a spreadsheet
// could not compute, such as #N/A. That looks like a comment, but is damaged data.
func IsSpreadsheetError(line string) bool { return spreadsheetError().MatchString(line) }

// IsComment reports whether a whole line is a # comment, or the fence round text that
// was copied from a web page.
func IsComment(line string) bool {
	return strings.HasPrefix(line, "#") && !IsSpreadsheetError(line) || strings.HasPrefix(line, "```")
}

// WithoutComment returns a line without its # or // comment.
func WithoutComment(line string) string {
	if IsComment(line) {
		return ""
	}
	if strings.HasPrefix(line, "#") {
		return line
	}
	line, _, _ = strings.Cut(line, "#")
	line, _, _ = strings.Cut(line, "//")
	return strings.TrimSpace(line)
}

// IsBlank reports whether r is a space or a tab.
func IsBlank(r rune) bool { return r == ' ' || r == '\t' }
