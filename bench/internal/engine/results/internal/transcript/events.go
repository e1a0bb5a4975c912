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

// unwrap replaces the events of go test -json by the lines that they carry. A line may be
// split among events, and those of several packages may be interleaved.
func unwrap(lines iter.Seq[raw], damage func(number int, cause string)) iter.Seq[raw] {
	return func(yield func(raw) bool) {
		unfinished, number := map[string][]byte{}, 0
		give := func(pkg string, output []byte) bool {
			for text := range bytes.Lines(output) {
				if !yield(raw{undecorated(strings.TrimRight(string(text), "\r\n")), number, pkg}) {
					return false
				}
			}
			return true
		}
		for line := range lines {
			text := strings.TrimSpace(line.text)
			amidEvents := len(unfinished) > 0
			if at := eventStart(text); amidEvents && at > 0 {
				text = text[at:]
			}
			if eventStart(text) != 0 && (!amidEvents || !strings.HasPrefix(text, `{"Time"`)) {
				if !yield(line) {
					return
				}
				continue
			}
			number = line.number
			var event struct{ Package, Output string }
			if err := json.Unmarshal([]byte(text), &event); err != nil {
				damage(number, err.Error())
				continue
			}
			if event.Output == "" {
				continue
			}
			output := unfinished[event.Package]
			whole := 0
			if end := strings.LastIndexByte(event.Output, '\n'); end >= 0 {
				whole = len(output) + end + 1
			}
			output = append(output, event.Output...)
			unfinished[event.Package] = output[whole:]
			if !give(event.Package, output[:whole]) {
				return
			}
		}
		for _, pkg := range slices.Sorted(maps.Keys(unfinished)) {
			if !give(pkg, unfinished[pkg]) {
				return
			}
		}
	}
}
