package results

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/sys/textio"
)

// cleaner hands benchfmt one clean line at a time, and so always knows which line of
// the file is being parsed. benchfmt skips in silence what it does not recognise;
// here, whatever looks like a result is either passed on or reported.
type cleaner struct {
	r      *textio.Reader
	file   *File
	queue  []numbered
	rest   string // of the line that is being handed over
	number int    // of that line
	// waiting is a benchmark's name whose numbers its own printing pushed down.
	waiting numbered
	// go test -json splits lines among events, and interleaves packages.
	partial     map[string][]byte
	lastPackage string
}

type numbered struct {
	text   string
	number int
}

var (
	escapeCodes = regexp.MustCompile(`\x1b(\[[0-9;?]*[A-Za-z]|\][^\a\x1b]*(\a|\x1b\\)|\(B)`)
	// GitHub's logs start with a job and a step, whose names may well say Benchmark.
	jobAndStep = regexp.MustCompile(`^[^\t]+\t[^\t]+\t\d{4}-\d\d-\d\dT\S+Z\s*`)
	// content finds where a line's content starts, after a timestamp or a job's name.
	content = regexp.MustCompile(`(?:^|[\s\]|>:])(Benchmark|\{"(?:Time|Action)"|Unit \S+ \w+=|(?:goos|goarch|pkg|cpu|` + RunKey + `):(?:\s|$)|--- (?:FAIL|SKIP|BENCH)|FAIL\b|panic: |PASS$|ok  \s)`)
	// printedOver is a result in go test's own layout, after what a benchmark printed
	// without a newline.
	printedOver = regexp.MustCompile(`(Benchmark\S*) *\t(?:[^\t]*? )?(\d+\t *[\d.]+ ns/op.*)`)
	// A Go benchmark's name does not go on in lower case, as "Benchmarking" does.
	resultLine  = regexp.MustCompile(`^Benchmark(?:[^\p{Ll}\s:]\S*)?(?:\s|$)`)
	onlyNumbers = regexp.MustCompile(`(?:^|\s)\d+\s+\S+ ns/op.*`)
	measurement = regexp.MustCompile(`\d\s*(?:ns|B|allocs)/op\b`)
)

func (c *cleaner) Read(p []byte) (int, error) {
	for c.rest == "" {
		switch {
		case len(c.queue) > 0:
			c.rest, c.number, c.queue = c.queue[0].text+"\n", c.queue[0].number, c.queue[1:]
		case c.r.Next():
			c.take(c.r.Line(), true)
		default:
			c.finish()
			if len(c.queue) == 0 {
				return 0, io.EOF
			}
		}
	}
	n := copy(p, c.rest)
	c.rest = c.rest[n:]
	return n, nil
}

func (c *cleaner) damage(line int, format string, args ...any) {
	if len(c.file.Damage) < maxDamage {
		c.file.Damage = append(c.file.Damage, c.r.ErrorAt(line, format, args...))
	}
}

func (c *cleaner) emit(line string) {
	if len(line) >= bufio.MaxScanTokenSize-1 {
		c.damage(c.r.Number(), "damaged line: it is %d bytes long", len(line))
		return
	}
	c.queue = append(c.queue, numbered{line, c.r.Number()})
}

func (c *cleaner) take(whole string, mayBeEvent bool) {
	if strings.Contains(whole, "\x1b") {
		whole = strings.TrimSpace(escapeCodes.ReplaceAllString(whole, ""))
	}
	if strings.Count(whole, ":") >= 2 {
		whole = whole[len(jobAndStep.FindString(whole)):]
	}
	line := whole
	if !strings.HasPrefix(line, "Benchmark") && !strings.HasPrefix(line, "{") {
		line = ""
		if at := content.FindStringSubmatchIndex(whole); at != nil {
			line = whole[at[2]:]
		}
	}
	switch {
	case strings.HasPrefix(line, "{") && mayBeEvent && (strings.Contains(line, `"Action"`) || strings.HasPrefix(line, `{"Time"`)):
		c.takeEvent(line)
	case strings.HasPrefix(line, "--- FAIL"), strings.HasPrefix(line, "FAIL"), strings.HasPrefix(line, "panic: "):
		c.waiting = numbered{}
		c.damage(c.r.Number(), "the run failed: %s", textio.Quote(line))
	case strings.HasPrefix(line, "--- SKIP"):
		c.waiting = numbered{}
	case strings.HasPrefix(line, "--- BENCH"):
	case line == "PASS", strings.HasPrefix(line, "ok "):
		c.file.Ended = true
	case strings.HasPrefix(line, "Benchmark") && resultLine.MatchString(line[:min(len(line), 12)]):
		c.takeResult(line, line == whole)
	case line != "" && !strings.HasPrefix(line, "Benchmark") && !strings.HasPrefix(line, "{"):
		c.emit(line)
	case c.waiting.text != "" && onlyNumbers.MatchString(whole):
		c.emit(c.waiting.text + " " + onlyNumbers.FindString(whole))
		c.waiting = numbered{}
	case printedOver.MatchString(whole):
		c.takeResult(printedOver.FindString(whole), true)
	case measurement.MatchString(whole):
		c.damage(c.r.Number(), "damaged line: a measurement without a benchmark's name")
	}
}

func (c *cleaner) takeResult(line string, startsLine bool) {
	name, rest := line, ""
	if end := strings.IndexAny(line, " \t"); end >= 0 {
		name, rest = line[:end], strings.TrimSpace(line[end:])
	}
	c.file.Ended = false
	switch {
	case rest == "": // go test -v announces each benchmark
		c.giveUpWaiting()
		c.waiting = numbered{text: name}
	case strings.Contains(rest, "--- SKIP"):
	case !isResultLike(rest) && strings.Count(line, "ns/op") == 1 && printedOver.MatchString(line):
		c.giveUpWaiting()
		c.emit(printedOver.ReplaceAllString(line, "$1 $2"))
	case strings.Contains(rest, "/op") || startsLine && isResultLike(rest):
		c.giveUpWaiting()
		c.emit(line)
	case name != "Benchmark" && (startsLine || strings.Contains(line, "\t")):
		c.giveUpWaiting()
		c.waiting = numbered{name, c.r.Number()}
	case isResultLike(rest):
		c.emit(line)
	}
}

// isResultLike reports whether text starts with a count and a value, and not with
// something that a benchmark printed.
func isResultLike(text string) bool {
	rest := strings.TrimLeft(text, "0123456789")
	value := strings.TrimLeft(rest, " \t")
	return rest != text && value != rest && value != "" && (strings.ContainsAny(value[:1], "0123456789+-.") || strings.HasPrefix(value, "NaN"))
}

func (c *cleaner) giveUpWaiting() {
	if c.waiting.number > 0 {
		c.damage(c.waiting.number, "damaged line: %s has no measurements", textio.Quote(c.waiting.text))
	}
	c.waiting = numbered{}
}

func (c *cleaner) takeEvent(line string) {
	var event struct{ Package, Output string }
	if err := json.Unmarshal([]byte(line), &event); err != nil {
		c.damage(c.r.Number(), "damaged line: %w", err)
		return
	}
	text := c.partial[event.Package]
	text = append(text, event.Output...)
	if strings.Contains(event.Output, "\n") {
		end := bytes.LastIndexByte(text, '\n')
		c.takeOutput(event.Package, string(text[:end]))
		text = text[end+1:]
	}
	c.partial[event.Package] = text
}

func (c *cleaner) takeOutput(pkg, text string) {
	if pkg != c.lastPackage {
		c.lastPackage = pkg
		c.emit("pkg: " + strings.Join(strings.Fields(pkg), " "))
	}
	for line := range strings.Lines(text) {
		c.take(strings.TrimSpace(line), false)
	}
}

// finish deals with what the end of the file leaves unfinished.
func (c *cleaner) finish() {
	for _, pkg := range slices.Sorted(maps.Keys(c.partial)) {
		c.takeOutput(pkg, string(c.partial[pkg]))
	}
	clear(c.partial)
	c.giveUpWaiting()
}
