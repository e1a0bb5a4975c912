package textio

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// ErrRange is wrapped by the error for a well-formed number that is too large.
var ErrRange = errors.New("out of range")

var (
	thousands = Pattern(`\d[,.'_\x{a0}\x{202f}\x{2009}\x{2019}]\d{3}\b`)
	// Spreadsheets write whole numbers like this. Three zeros might be thousands.
	zeroFraction = Pattern(`^[-+]?\d+\.00?$`)
	scientific   = Pattern(`^([-+]?\d)(?:\.(\d+))?[eE]\+?(\d\d?)$`)
)

// ParseInteger reads a whole number as a person, a spreadsheet or NumPy writes it.
func ParseInteger(word string) (int64, error) {
	value, err := strconv.ParseInt(word, 10, 64)
	switch {
	case err == nil:
		return value, nil
	case errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("%s is %w: it does not fit in 64 bits", Quote(word), ErrRange)
	case Head(word) != word:
	case zeroFraction().MatchString(word):
		whole, _, _ := strings.Cut(word, ".")
		return ParseInteger(whole)
	case scientific().MatchString(word):
		return parseScientific(word)
	case thousands().MatchString(word):
		return 0, AmbiguousNumber(word)
	}
	return 0, fmt.Errorf("%s is not a whole number", Quote(word))
}

// parseScientific takes a number such as NumPy writes, but not one that was rounded
// to fewer digits than it has.
func parseScientific(word string) (int64, error) {
	match := scientific().FindStringSubmatch(word)
	fraction := match[2]
	exponent, _ := strconv.Atoi(match[3])
	if exponent > len(fraction) || strings.Trim(fraction[exponent:], "0") != "" {
		return 0, fmt.Errorf("%s is not a whole number with all its digits; write plain digits", Quote(word))
	}
	return ParseInteger(match[1] + fraction[:exponent])
}

// MayGroupThousands reports whether text holds what could be a thousands separator.
func MayGroupThousands(text string) bool { return thousands().MatchString(Head(text)) }

// AmbiguousNumber returns the error for text that may be one number or several.
func AmbiguousNumber(text string) error {
	return fmt.Errorf("%s is ambiguous: it may have thousands separators; write plain digits", Quote(text))
}
