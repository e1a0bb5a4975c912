package table

import (
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/sys/textio"
)

// amount matches a part of a name that gives the size of an input: n=5B, 4KB, size-10, 1e6.
var amount = textio.Pattern(`^(?:\w+=|(?i:n|size|len|length|count|bytes|items)[-_]?)?\d[\d._,]*(?:(?:e[-+]?|x)\d+|(?i:[kmgt]i?)?(?i:b|bytes)?)$`)

// trailingBytes matches a word that ends in a size, such as crc32-4KB. Without a unit, a number
// there may be part of the word, as in sha-256.
var trailingBytes = textio.Pattern(`^([^=]+)[-_](\d+(?i:[kmgt]i?)?B)$`)

// partsOf splits a benchmark's name at its slashes, and at the commas that set a key or an
// amount apart. So xxhash,direct,n=5B has the parts n=5B and xxhash,direct.
func partsOf(name string) (parts []string) {
	all := strings.Split(name, "/")
	parts = all[:1:1]
	for _, part := range all[1:] {
		if !amount().MatchString(part) {
			part = trailingBytes().ReplaceAllString(part, "$1,$2")
		}
		var keys, words []string
		inValue := false
		for piece := range strings.SplitSeq(part, ",") {
			isKey, isNumber := strings.Contains(piece, "="), piece != "" && strings.Trim(piece, "0123456789") == ""
			last := len(keys) - 1
			switch isAmount := amount().MatchString(piece); {
			// A value may have commas of its own, as in leaper=1,2 or impl=a,b.
			case inValue && !isKey && (isNumber || !isAmount && !amount().MatchString(keys[last])):
				keys[last] += "," + piece
			case isKey || isAmount:
				keys, inValue = append(keys, piece), true
			default:
				words, inValue = append(words, piece), false
			}
		}
		if parts = append(parts, keys...); len(words) > 0 {
			parts = append(parts, strings.Join(words, ","))
		}
	}
	return parts
}

// takeLast returns the part of a name that tells contenders apart, and the others. If skipAmounts
// is set that is never an amount, since different inputs are no rivals. It may be the function.
func takeLast(parts []string, skipAmounts bool) (contender string, rest []string) {
	last := len(parts) - 1
	for skipAmounts && last > 0 && amount().MatchString(parts[last]) {
		last--
	}
	if last == 0 {
		return parts[0], append([]string{""}, parts[1:]...)
	}
	return parts[last], slices.Delete(slices.Clone(parts), last, last+1)
}
