package records

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/records/internal/transcript"
)

// Go's benchmark format has no place for a round or a failure. So a run puts marks among its
// samples, which other tools skip, and which go with the samples when files are joined:
//
//	#gridlab start ID
//	#gridlab unmatched {"package": …, "benchmark": …}
//	#gridlab changed {"package": …, "benchmark": …}
//	#gridlab outcome {"package": …, "benchmark": …, "status": …, "reason": …}
//	#gridlab round 1
//	#gridlab plain
//	#gridlab late
//	#gridlab end
const (
	markStart     = "start"
	markUnmatched = "unmatched"
	markChanged   = "changed"
	markOutcome   = "outcome"
	markConfirmed = "confirmed"
	markRound     = "round"
	markPlain     = "plain" // the round has the layout that go test gives
	markLate      = "late"  // the next sample is late
	markEnd       = "end"   // a run that was stopped has none
)

// A confirmation says that only a benchmark's rounds after a certain one count. Runs no longer write
// any, but the folders of release f9685ca have them.
type confirmation struct {
	Name
	After int `json:"after"`
}

// writer writes the samples and the marks of a run. It keeps its first error.
type writer struct {
	out     io.Writer
	samples *benchfmt.Writer
	run     *Run
	round   int
	err     error
}

func newWriter(out io.Writer, run *Run) *writer {
	return &writer{out: out, samples: benchfmt.NewWriter(out), run: run}
}

func (w *writer) mark(kind, text string) {
	if w.err == nil {
		_, w.err = fmt.Fprintln(w.out, strings.TrimSpace(transcript.MarkPrefix+kind+" "+text))
	}
}

func encoded[T Name | Outcome | Changed](value T) string {
	text, _ := json.Marshal(value) // it has only strings and truths
	return string(text)
}

func (w *writer) record(record benchfmt.Record) {
	if w.err == nil {
		w.err = w.samples.Write(record)
	}
}

func (w *writer) sample(s Sample) {
	if s.Round != w.round {
		w.round = s.Round
		w.mark(markRound, strconv.Itoa(s.Round))
		if s.IsPlain {
			w.mark(markPlain, "")
		}
	}
	if s.IsLate {
		w.mark(markLate, "")
	}
	result := benchfmt.Result{Name: benchfmt.Name(strings.TrimPrefix(s.Name, "Benchmark")), Iters: s.Iterations, Values: s.Values}
	m := w.run.Machine
	for _, pair := range [][2]string{{"goos", m.OS}, {"goarch", m.Arch}, {"cpu", m.CPU}, {RunKey, w.run.ID}, {"pkg", s.Package}, {crossingKey, string(s.Crossing)}} {
		if pair[1] != "" {
			result.Config = append(result.Config, benchfmt.Config{Key: pair[0], Value: []byte(pair[1]), File: true})
		}
	}
	w.record(&result)
}

// A place is what the marks say of one sample.
type place struct {
	Round
	isLate bool
}

// marks is what the marks of a file have said so far.
type marks struct {
	// at has the run that has started last, and its round.
	at place
	// ended has each run that has started, and whether it has ended.
	ended     map[string]bool
	outcomes  []Outcome
	unmatched []Name
	changed   []Changed
	// confirmed has the After of each confirmation.
	confirmed map[nameInRun]int
}

type nameInRun struct {
	Name
	run string
}

// read skips the kinds of mark that it does not know.
func (m *marks) read(line string) (err error) {
	kind, text, _ := strings.Cut(strings.TrimPrefix(line, transcript.MarkPrefix), " ")
	switch text = strings.TrimSpace(text); kind {
	case markStart:
		m.at, m.ended[text] = place{Round: Round{Run: text}}, false
	case markEnd:
		m.ended[m.at.Run], m.at.Number = true, outside
	case markPlain:
		m.at.IsPlain = true
	case markLate:
		m.at.isLate = true
	case markRound:
		m.at.IsPlain = false
		if m.at.Number, err = strconv.Atoi(text); err == nil && m.at.Number < 1 {
			err = errors.New("rounds start at 1")
		}
	case markOutcome:
		var outcome Outcome
		if err = json.Unmarshal([]byte(text), &outcome); err == nil {
			m.outcomes = append(m.outcomes, outcome)
		}
	case markConfirmed:
		var c confirmation
		if err = json.Unmarshal([]byte(text), &c); err == nil {
			m.confirmed[nameInRun{c.Name, m.at.Run}] = c.After
		}
	case markChanged:
		var changed Changed
		if err = json.Unmarshal([]byte(text), &changed); err == nil {
			m.changed = append(m.changed, changed)
		}
	case markUnmatched:
		var name Name
		if err = json.Unmarshal([]byte(text), &name); err == nil {
			m.unmatched = append(m.unmatched, name)
		}
	}
	return err
}

// outside is the round of what follows a run's end. The run's configuration still stands
// there, though the samples are not its own.
const outside = -1

// describe puts what the marks say into a run, unless there were none.
func (m *marks) describe(run *Run) {
	if len(m.ended)+len(m.outcomes) == 0 {
		// Every run that chose its benchmarks wrote marks, so this file has been replaced.
		run.Complete = run.Complete && len(run.Chosen)+len(run.Unchanged)+run.Shard.Count == 0
		return
	}
	run.Outcomes, run.Unmatched, run.Changed, run.Complete = m.outcomes, m.unmatched, m.changed, true
	for _, ended := range m.ended {
		run.Complete = run.Complete && ended
	}
}
