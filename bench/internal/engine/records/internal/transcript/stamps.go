package transcript

import (
	"iter"
	"regexp"
	"strings"

	"example.com/gridlab/bench/internal/sys/textio"
)

const (
	longestStamp = 200
	// lookBack is how many lines wait for the next header to show what their stamp is.
	lookBack = 200
)

var (
	escapeCodes = textio.Pattern(`\x1b(\[[0-9;?]*[A-Za-z]|\][^\a\x1b]*(\a|\x1b\\)|\(B)`)
	// GitHub's logs start with a job and a step, whose names change, and may say Benchmark.
	jobAndStep = textio.Pattern(`^[^\t]+\t[^\t]+\t(\d{4}-\d\d-\d\dT)`)
	goosLine   = textio.Pattern(`goos: \w+\s*$`)
	goarchLine = textio.Pattern(`goarch: \w+\s*$`)
	// These are the parts of a stamp that vary: numbers, such as times, and their padding.
	varying = textio.Pattern(` *\d[\w.:+-]*`)
)

// stamp matches what stands before each line. The zero value matches nothing.
type stamp struct {
	shape *regexp.Regexp
	// sure is true if the stamp was found before a header.
	sure bool
}

// stampLike returns the stamp of which text is one example.
func stampLike(text string, sure bool) stamp {
	parts := varying().Split(strings.ToValidUTF8(text, "\ufffd"), -1)
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(part)
	}
	return stamp{regexp.MustCompile("^" + strings.Join(parts, varying().String())), sure}
}

func (s stamp) width(text string) int {
	if s.shape == nil {
		return 0
	}
	return len(s.shape.FindString(text[:min(len(text), 2*longestStamp)]))
}

// unstamp yields the file's lines without colours and stamps. It knows no service's stamps.
// Package testing writes goarch straight after goos, so what stands before that is one.
// A file without a header shows it before its first result or event.
func unstamp(r *textio.Reader) iter.Seq[raw] {
	return func(yield func(raw) bool) {
		var current stamp
		var waiting []raw
		release := func(count int, next stamp) bool {
			for _, line := range waiting[:count] {
				line.text = line.text[max(current.width(line.text), next.width(line.text)):]
				if !yield(line) {
					return false
				}
			}
			waiting, current = waiting[count:], next
			return true
		}
		for r.Next() {
			waiting = append(waiting, raw{text: undecorated(r.Indented()), number: r.Number()})
			next, found := current.following(waiting)
			if found && !release(len(waiting), next) || len(waiting) > lookBack && !release(1, current) {
				return
			}
		}
		release(len(waiting), current)
	}
}

func undecorated(text string) string {
	if strings.Contains(text, "\x1b") {
		text = escapeCodes().ReplaceAllString(text, "")
	}
	if head := text[:min(len(text), 2*longestStamp)]; strings.Count(head, ":") >= 2 {
		if at := jobAndStep().FindStringSubmatchIndex(head); at != nil && !startsResult(text) {
			return text[at[2]:]
		}
	}
	return text
}

// following returns the stamp that the last of the lines shows, if it shows one.
func (s stamp) following(lines []raw) (next stamp, found bool) {
	last := lines[len(lines)-1].text
	if len(last) > 2*longestStamp && s.shape != nil {
		return s, false
	}
	if at := strings.Index(last, "goarch: "); at >= 0 && len(lines) > 1 && goarchLine().MatchString(last) {
		before := &lines[len(lines)-2].text
		extra := last[min(s.width(last), at):at]
		logged := logStart(last[:at]) >= 0 || s.sure && extra != "" && strings.TrimSpace(extra) == ""
		if goos := goosLine().FindString(*before); goos != "" && !logged {
			// A print without a newline may stand before it.
			*before = last[:at] + goos
			return stampLike(last[:at], true), true
		}
	}
	if s.shape != nil {
		return s, false
	}
	at := eventStart(last)
	if at < 0 {
		at = resultStart(last, "")
	}
	if at < 0 || at > longestStamp || logStart(last[:at]) >= 0 || startsResult(last) && at > 0 {
		return s, false
	}
	return stampLike(last[:at], false), true
}
