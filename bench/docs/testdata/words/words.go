// Package words counts the words of a text. It is the module of gridlab's tutorial, and is slow on purpose.
package words

import (
	"strings"
	"unicode"
)

// Count returns how often each word occurs, without regard to case or punctuation.
func Count(text string) map[string]int {
	counts := map[string]int{}
	for _, field := range strings.Fields(text) {
		counts[plain(field)]++
	}
	delete(counts, "")
	return counts
}

// plain returns the letters of a field, in lower case.
func plain(field string) string {
	word := ""
	for _, r := range field {
		if r = lowerLetter(r); r >= 0 {
			word += string(r)
		}
	}
	return word
}

// lowerLetter returns -1 for what is no letter.
func lowerLetter(r rune) rune {
	if !unicode.IsLetter(r) {
		return -1
	}
	return unicode.ToLower(r)
}
