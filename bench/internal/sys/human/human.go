// Package human writes numbers, times and sizes for people to read.
package human

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// Missing stands for a figure that is not known, which callers pass as NaN.
const Missing = "–"

// Figure writes a number to three significant digits, or all its whole digits.
func Figure(v float64) string {
	size := math.Abs(v)
	switch {
	case math.IsInf(v, 0):
		return "∞"
	case size >= 1e15 || size < 1e-4:
		return strconv.FormatFloat(v, 'g', 3, 64)
	case size >= 99.95:
		return humanize.Comma(int64(math.Round(v)))
	}
	return strconv.FormatFloat(v, 'f', 2-int(math.Floor(math.Log10(size*1.0005))), 64)
}

// Duration writes seconds in a fitting unit.
func Duration(seconds float64) string {
	if math.IsNaN(seconds) {
		return Missing
	}
	for _, unit := range []string{" s", " ms", " µs", " ns"} {
		if seconds >= 0.9995 || unit == " ns" && seconds == 0 {
			return Figure(seconds) + unit
		}
		seconds *= 1000
	}
	return Figure(seconds) + " ps"
}

// Size writes bytes in a fitting unit.
func Size(bytes float64) string {
	if math.IsNaN(bytes) {
		return Missing
	}
	return humanize.IBytes(uint64(max(bytes, 0)))
}

// Change writes a ratio as a change in percent.
func Change(ratio float64) string {
	return strings.Replace(fmt.Sprintf("%+.1f%%", 100*(ratio-1)), "Inf", "∞", 1)
}

// Plural writes a count with its noun.
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Listed names the first few.
func Listed(names []string) string {
	const shown = 5
	if len(names) > shown+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}

// Abridged cuts text after so many letters, and shows that it did.
func Abridged(text string, longest int) string {
	if runes := []rune(text); len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return text
}
