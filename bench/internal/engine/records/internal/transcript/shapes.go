package transcript

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/gridlab/bench/internal/sys/textio"
)

// longestResult is the longest line that benchfmt takes.
const longestResult = 64<<10 - 2

const value = `[-+]?(?:\d[\d.e+-]*|NaN|Inf)`

var (
	// Package testing puts a tab before each value, and pads it. Tabs may have become
	// spaces since, and then only ns/op tells the figures from a print.
	figures    = textio.Pattern(`(?:\d+\t(?: {3,}` + value + `|[ \d.-]{7,}) \S+|\b\d+\s+` + value + `\s+ns/op)(?:\s+` + value + `\s+\S+)*$`)
	timeFigure = textio.Pattern(`\b\d+\s+\S+ ns/op`)
	configLine = textio.Pattern(`^(\p{Ll}[^\s\p{Lu}:]*):(?:\s|$)`)
	unitLine   = textio.Pattern(`^Unit\s+\S+(?:\s+[^\s=]+=\S*)+$`)
	endLine    = textio.Pattern(`^(?:PASS$|ok\s+\S+\s+[\d(])`)
	failLine   = textio.Pattern(`^FAIL\s+\S+\s+[\d\[]`)
	// The go command and package testing say these in the shape of a configuration line.
	toolMessage = textio.Pattern(`^(?:testing: |coverage: .*statements|go: (?:downloading|finding|extracting|warning))`)
)

// figuresStart returns where the count and values that end a line start, or -1.
func figuresStart(text string) int {
	if !strings.Contains(text, "\t") && !strings.Contains(text, "ns/op") {
		return -1
	}
	// A print of any length may come before them.
	skipped := max(len(text)-longestResult, 0)
	if at := figures().FindStringIndex(strings.TrimRight(text[skipped:], " \t")); at != nil {
		return skipped + at[0]
	}
	return -1
}

func hasTime(text string) bool {
	return strings.Contains(text, "ns/op") && timeFigure().MatchString(text[:min(len(text), longestResult)])
}

// startsName reports whether text starts as a benchmark's name does. Unlike
// "Benchmarking", that does not go on in lower case.
func startsName(text string) bool {
	rest, found := strings.CutPrefix(text, "Benchmark")
	next, _ := utf8.DecodeRuneInString(rest)
	return found && !unicode.IsLower(next) && next != ':'
}

// splitName parts a line into its first word and the rest, and says if a tab is between.
func splitName(text string) (name, rest string, tabbed bool) {
	end := strings.IndexAny(text, " \t")
	if end < 0 {
		return text, "", false
	}
	after := strings.TrimLeft(text[end:], " ")
	return text[:end], strings.TrimSpace(after), strings.HasPrefix(after, "\t")
}

// startsResult reports whether a line starts as package testing starts a result: with a
// name, padding and a tab.
func startsResult(text string) bool {
	name, _, tabbed := splitName(text)
	return tabbed && startsName(name) && strings.HasPrefix(text[len(name):], " ")
}

// withoutLeadingPrint drops what a benchmark's first call printed without a newline, since
// package testing writes the name, its padding and a tab straight after that.
func withoutLeadingPrint(text string) string {
	if startsName(text) || !strings.Contains(text, "Benchmark") {
		return text
	}
	before, _, tabbed := strings.Cut(text, "\t")
	word := strings.LastIndexByte(strings.TrimRight(before, " "), ' ') + 1
	if at := nameStart(before[word:]); tabbed && at >= 0 {
		return text[word+at:]
	}
	return text
}

// nameStart returns where a name starts in a word, or -1.
func nameStart(word string) int {
	for at := range len(word) {
		if startsName(word[at:]) {
			return at
		}
	}
	return -1
}

// resultStart returns where the name starts in a line that ends with a whole result, or
// -1. Under -v a print may run into the name, and then the announced one tells where.
func resultStart(text, announced string) int {
	if !strings.Contains(text, "Benchmark") {
		return -1
	}
	before := strings.TrimRight(text[:max(figuresStart(text), 0)], " \t")
	word := strings.LastIndexAny(before, " \t") + 1
	if at := strings.LastIndex(before[word:], announced); announced != "" && at >= 0 && isRunOf(before[word+at:], announced) {
		return word + at
	}
	if at := nameStart(before[word:]); at >= 0 {
		return word + at
	}
	return -1
}

// isRunOf reports whether name is that of a benchmark, with or without a GOMAXPROCS suffix.
func isRunOf(name, benchmark string) bool {
	suffix, found := strings.CutPrefix(name, benchmark)
	return benchmark != "" && found && (suffix == "" || len(suffix) > 1 && strings.TrimRight(suffix, "0123456789") == "-")
}

// classify says what a line is that holds no result. Lines with the same key say the same
// sort of thing. The key of a line that means nothing is "".
func classify(text string) (kind Kind, key string) {
	if len(text) > longestResult {
		return kind, ""
	}
	switch {
	case text == "FAIL", strings.HasPrefix(text, "panic: "):
		return Failure, text[:len("FAIL")]
	case failLine().MatchString(text):
		return Failure, text
	case endLine().MatchString(text):
		return End, strings.ToUpper(text[:len("ok")])
	case unitLine().MatchString(text):
		return Unit, text
	case toolMessage().MatchString(text):
		return kind, ""
	}
	if match := configLine().FindStringSubmatch(text); match != nil {
		return Config, match[1] + ":"
	}
	return kind, ""
}
