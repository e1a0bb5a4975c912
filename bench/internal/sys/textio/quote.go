package textio

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Quote makes a user's text safe and short enough for a one-line message.
func Quote(text string) string {
	const longest = 40
	if len(text) > longest {
		return strconv.Quote(strings.ToValidUTF8(text[:longest], "")) + "…"
	}
	return strconv.Quote(text)
}

// Printable replaces the characters with which text could steer a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\t' || r == '\n' {
			return ' '
		}
		if !strconv.IsGraphic(r) {
			return utf8.RuneError
		}
		return r
	}, text)
}
