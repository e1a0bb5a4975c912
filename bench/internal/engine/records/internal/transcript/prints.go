package transcript

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/sys/textio"
)

// sifter tells what package testing wrote from what benchmarks printed, by where it stands.
//
//	BenchmarkA-8  ⇥prints…          BenchmarkA                        (with -v)
//	prints…     100⇥12.5 ns/op      prints…BenchmarkA-8  ⇥100⇥12.5 ns/op
//
// So the lines after a name are held back. If its figures follow, they were prints.
type sifter struct {
	kept []Line
	// head is a line that starts with a name, and may yet get its figures.
	head raw
	// announced is the name that -v last gave on a line of its own.
	announced string
	// held has the last line of each key since the last name, and printed the keys of prints.
	held    map[string]Line
	printed map[string]bool
}

func (s *sifter) take(line raw) {
	line.text = strings.TrimLeft(line.text, " \t")
	if strings.HasPrefix(line.text, MarkPrefix) {
		s.close("")
		s.announced, s.kept = "", append(s.kept, Line{Mark, strings.TrimSpace(line.text), line.number})
		return
	}
	_, _, running := splitName(s.head.text)
	if !running && s.announced == "" {
		line.text = withoutLeadingPrint(line.text)
	}
	text := strings.TrimSpace(line.text)
	name, rest, tabbed := splitName(line.text)
	if at := strings.Index(text, "--- FAIL: "); at >= 0 {
		s.head = raw{}
		s.release()
		s.kept = append(s.kept, Line{Failure, text[at:], line.number})
		return
	}
	switch at := resultStart(text, s.announced); {
	case strings.Contains(text, "--- SKIP: "):
		s.head = raw{}
		s.setAside()
	case at > 0 && startsName(name) && hasTime(text[:at]):
		s.damage(line.number, "two results run together")
	case startsName(name) && tabbed && (at < 0 || at > len(name)):
		s.open(line)
		s.takeOther(raw{rest, line.number, line.pkg})
	case at >= 0 && (!running || startsName(name) && tabbed):
		s.takeResult(raw{text[at:], line.number, line.pkg})
	case startsName(name) && !running && (s.announced == "" || rest == "" || hasTime(rest)):
		s.open(line)
		if figuresStart(rest) >= 0 {
			s.takeOther(raw{rest, line.number, line.pkg})
		}
	default:
		s.takeOther(raw{text, line.number, line.pkg})
	}
}

// open starts to wait for the figures of the name that starts a line.
func (s *sifter) open(line raw) {
	name, rest, _ := splitName(line.text)
	s.close(line.text)
	s.head = line
	if rest == "" {
		s.announced = name
	} else if !isRunOf(name, s.announced) {
		s.announced = ""
	}
}

func (s *sifter) takeResult(line raw) {
	if name, _, _ := splitName(line.text); isRunOf(name, s.announced) {
		s.setAside()
	} else {
		s.announced = ""
	}
	s.close(line.text)
	s.keepResult(line)
}

// takeOther takes a line, or the end of one, that does not start with a name.
func (s *sifter) takeOther(line raw) {
	name, rest, tabbed := splitName(s.head.text)
	at := figuresStart(line.text)
	kind, key := classify(line.text)
	switch {
	case at == 0 && name != "", at > 0 && (tabbed || rest != ""):
		s.head, s.announced = raw{}, ""
		s.setAside()
		s.keepResult(raw{name + " " + line.text[at:], line.number, line.pkg})
	case !tabbed && logStart(line.text) < 0 && (at >= 0 && key == "" || s.announced == "" && rest == "" && key == "" && hasTime(line.text)):
		s.damage(line.number, "a measurement without a benchmark's name")
	case kind == Unit:
		// Printing it is the only way for a benchmark to describe its units.
		s.kept = append(s.kept, Line{kind, line.text, line.number})
	case key == "goos:" && !tabbed:
		s.close("")
		s.announced = ""
		s.kept = append(s.kept, Line{kind, line.text, line.number})
	case key != "" && name == "" && s.announced == "":
		s.kept = append(s.kept, Line{kind, line.text, line.number})
	case key != "":
		s.held[key] = Line{kind, line.text, line.number}
	}
}

// close gives up on the head's figures, since the line next has come in their place.
func (s *sifter) close(next string) {
	head := s.head
	s.head = raw{}
	name, rest, tabbed := splitName(head.text)
	nextName, _, nextTabbed := splitName(next)
	counted := rest != "" && strings.ContainsAny(rest[:1], "0123456789")
	switch {
	case name == "", s.holds(Failure) && !counted:
	case rest == "" && (!tabbed || next != ""):
		if strings.HasPrefix(nextName, name+"/") {
			s.setAside()
		}
	case !tabbed && nextTabbed && nextName != name && isRunOf(nextName, name):
		// The benchmark printed its own name, which lacks the suffix.
	case counted, hasTime(rest):
		// Other programs write results with fewer tabs, and any units.
		s.keepResult(head)
	case tabbed || name != strings.TrimRight(name, "0123456789") && strings.Contains(name, "-"):
		s.damage(head.number, textio.Quote(name)+" has no measurements")
	}
	s.release()
}

func (s *sifter) holds(kind Kind) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(s.held)), func(line Line) bool { return line.Kind == kind })
}

func (s *sifter) keepResult(line raw) {
	if len(line.text) > longestResult {
		s.damage(line.number, fmt.Sprintf("it is %d bytes long", len(line.text)))
		return
	}
	if pkg := strings.Join(strings.Fields(line.pkg), " "); pkg != "" && len(pkg) < longestResult/2 {
		s.kept = append(s.kept, Line{Config, "pkg: " + pkg, 0})
	}
	s.kept = append(s.kept, Line{Result, line.text, line.number})
}

// setAside drops the held lines as prints.
func (s *sifter) setAside() {
	for key := range s.held {
		s.printed[key] = true
	}
	clear(s.held)
}

// release keeps the held lines.
func (s *sifter) release() {
	s.kept = append(s.kept, slices.SortedFunc(maps.Values(s.held), func(a, b Line) int { return cmp.Compare(a.Number, b.Number) })...)
	clear(s.held)
}

func (s *sifter) finish() []Line {
	s.close("")
	return withoutStrayPrints(s.kept, s.printed)
}
