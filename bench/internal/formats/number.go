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
	case thousands.MatchString(word):
		return 0, errAmbiguous(word)
	}
	return 0, fmt.Errorf("%s is not a whole number", textio.Quote(word))
}

func errAmbiguous(text string) error {
	return fmt.Errorf("%s is ambiguous: it may have thousands separators; write plain digits", textio.Quote(text))
}

func withoutComment(line string) string {
	line, _, _ = strings.Cut(line, "#")
	line, _, _ = strings.Cut(line, "//")
	return strings.TrimSpace(line)
}

func isBlank(r rune) bool { return r == ' ' || r == '\t' }
