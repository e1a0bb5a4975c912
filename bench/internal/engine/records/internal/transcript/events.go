package transcript

import (
	"bytes"
	"encoding/json"
	"iter"
	"maps"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/sys/textio"
)

var action = textio.Pattern(`"Action": ?"(output|start|run|pause|cont|pass|bench|fail|skip|attr|artifacts|build-output|build-fail)"`)

// eventStart returns where an event of go test -json starts in a line, or -1.
func eventStart(text string) int {
	if !strings.Contains(text, `"Action"`) || !action().MatchString(text) {
		return -1
	}
	return strings.Index(text, `{"`)
}

// unwrap replaces the events of go test -json by the lines that they carry.
func unwrap(lines iter.Seq[raw], damage func(number int, cause string)) iter.Seq[raw] {
	return func(yield func(raw) bool) {
		j := joiner{unfinished: map[string][]byte{}, yield: yield}
		for line := range lines {
			var more bool
			if event := j.eventIn(line.text); event == "" {
				more = yield(line)
			} else {
				more = j.take(event, line.number, damage)
			}
			if !more {
				return
			}
		}
		for _, pkg := range slices.Sorted(maps.Keys(j.unfinished)) {
			if !j.give(pkg, j.unfinished[pkg]) {
				return
			}
		}
	}
}

// joiner makes lines of events. A line may be split among events, and those of several
// packages may be interleaved.
type joiner struct {
	unfinished map[string][]byte
	// number is the line of the last event.
	number int
	yield  func(raw) bool
}

// eventIn returns the event that a line holds, even if it is damaged, or "".
func (j *joiner) eventIn(line string) string {
	text, amidEvents := strings.TrimSpace(line), len(j.unfinished) > 0
	switch at := eventStart(text); {
	case at == 0, at > 0 && amidEvents:
		return text[at:]
	case amidEvents && strings.HasPrefix(text, `{"Time"`):
		return text
	}
	return ""
}

func (j *joiner) take(text string, number int, damage func(number int, cause string)) (more bool) {
	j.number = number
	var event struct{ Package, Output string }
	if err := json.Unmarshal([]byte(text), &event); err != nil {
		damage(number, err.Error())
		return true
	}
	if event.Output == "" {
		return true
	}
	output, whole := j.unfinished[event.Package], 0
	if end := strings.LastIndexByte(event.Output, '\n'); end >= 0 {
		whole = len(output) + end + 1
	}
	output = append(output, event.Output...)
	j.unfinished[event.Package] = output[whole:]
	return j.give(event.Package, output[:whole])
}

func (j *joiner) give(pkg string, output []byte) (more bool) {
	for text := range bytes.Lines(output) {
		if !j.yield(raw{undecorated(strings.TrimRight(string(text), "\r\n")), j.number, pkg}) {
			return false
		}
	}
	return true
}
