package worker

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/operation"
)

// Trials is further inputs that a task must get right. The task's subjects share it, so
// that it is checked once, and a failure drops them all.
type Trials struct {
	// Load makes a file with [WriteTrials], and returns its path.
	Load    func() (string, error)
	once    sync.Once
	verdict error
}

// WriteTrials writes the file of a [Trials].
func WriteTrials(w io.Writer, trials []operation.Trial) error {
	return gob.NewEncoder(w).Encode(trials)
}

func (t *Trials) check(ctx context.Context, s *Subject) error {
	t.once.Do(func() {
		var file string
		file, t.verdict = t.Load()
		if t.verdict != nil {
			return
		}
		found, err := s.ask(ctx, job{Trials: true, InputFile: file}, trialTime)
		if dropped, ok := errors.AsType[*subject.Dropped](err); ok {
			dropped.Reason = "on a small input: " + dropped.Reason
		} else if err == nil && found.Wrong != "" {
			err = &subject.Dropped{Status: records.Wrong, Reason: found.Wrong}
		}
		t.verdict = err
	})
	return t.verdict
}

// trialTime is added to the time-out, which a user may have fitted to one quick operation.
const trialTime = 10 * time.Second

func (j job) try(operations Operations, encoded []byte) (reply, error) {
	var trials []operation.Trial
	if err := gob.NewDecoder(bytes.NewReader(encoded)).Decode(&trials); err != nil {
		return reply{}, fmt.Errorf("reading the trials: %w", err)
	}
	prepare := func(input []byte) (operation.Op, error) { return operations.Prepare(j.Task, input) }
	var found reply
	if wrong := operation.Try(trials, prepare, func(err error) bool { return operations.Declined(err) != "" }); wrong != nil {
		found.Wrong = wrong.Error()
	}
	return found, nil
}
