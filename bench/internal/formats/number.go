// Package formats reads and writes the files of the field: the judges' inputs,
// point lists, Golly's RLE and Moving AI maps. What is ambiguous is an error that
// names the line and the cause.
package formats

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"example.com/gridlab/bench/internal/textio"
)

// ErrRange is wrapped by the error for a well-formed number that is too large.
var ErrRange = errors.New("out of range")

var (
	thousands = regexp.MustCompile(`\d[,.'_\x{a0}\x{202f}\x{2009}\x{2019}]\d{3}\b`)
	// Spreadsheets write whole numbers like this. Three zeros might be thousands.
	zeroFraction = regexp.MustCompile(`^[-+]?\d+\.00?$`)
	scientific   = regexp.MustCompile(`^([-+]?\d)(?:\.(\d+))?[eE]\+?(\d\d?)$`)
	// A cell that a spreadsheet could not compute starts as a comment does.
	spreadsheetError = regexp.MustCompile(`^(#(N/A|DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!)|#{4,}[,;\t]-?\d)`)
)

func parseInteger(word string) (int64, error) {
	value, err := strconv.ParseInt(word, 10, 64)
	switch {
	case err == nil:
		return value, nil
	case errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("%s is %w: it does not fit in 64 bits", textio.Quote(word), ErrRange)
	case zeroFraction.MatchString(word):
		whole, _, _ := strings.Cut(word, ".")
		return parseInteger(whole)
	case scientific.MatchString(word):
		return parseScientific(word)
	case thousands.MatchString(word):
		return 0, errAmbiguous(word)
	}
	return 0, fmt.Errorf("%s is not a whole number", textio.Quote(word))
}

// parseScientific takes a number such as NumPy writes, but not one that was rounded
// to fewer digits than it has.
func parseScientific(word string) (int64, error) {
	match := scientific.FindStringSubmatch(word)
	fraction := match[2]
	exponent, _ := strconv.Atoi(match[3])
	if exponent > len(fraction) || strings.Trim(fraction[exponent:], "0") != "" {
		return 0, fmt.Errorf("%s is not a whole number with all its digits; write plain digits", textio.Quote(word))
	}
	return parseInteger(match[1] + fraction[:exponent])
}

func errAmbiguous(text string) error {
	return fmt.Errorf("%s is ambiguous: it may have thousands separators; write plain digits", textio.Quote(text))
}

// isComment also takes in the fence round text that was copied from a web page.
func isComment(line string) bool {
	return strings.HasPrefix(line, "#") && !spreadsheetError.MatchString(line) || strings.HasPrefix(line, "```")
}

func withoutComment(line string) string {
	if isComment(line) {
		return ""
	}
	if strings.HasPrefix(line, "#") {
		return line
	}
	line, _, _ = strings.Cut(line, "#")
	line, _, _ = strings.Cut(line, "//")
	return strings.TrimSpace(line)
}

func isBlank(r rune) bool { return r == ' ' || r == '\t' }
