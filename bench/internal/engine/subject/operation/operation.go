// Package operation describes work that a program has built in, for a worker or for go test
// to time. It imports nothing of the engine, since whatever a test binary holds in memory
// makes each of its garbage collections dearer, and so changes the benchmarks' times.
package operation

import (
	"fmt"
)

// Op is the operation that is timed.
type Op struct {
	Run func() error
	// Answer summarises what the last Run computed.
	Answer func() Answer
}

// Answer summarises a result, so that it can be checked without being kept.
type Answer struct {
	Count  int64  // of the things that the result holds
	Digest uint64 // of the whole result; in an expected answer, 0 accepts any
}

// Mix adds values, in order, to the digest.
func (a *Answer) Mix(values ...uint64) {
	for _, v := range values {
		a.Digest = (a.Digest ^ v + 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9
		a.Digest ^= a.Digest >> 29
	}
}

// Check returns how got differs from the expected answer a.
func (a Answer) Check(got Answer) error {
	switch {
	case got.Count != a.Count:
		return fmt.Errorf("it counted %d, and the right count is %d", got.Count, a.Count)
	case a.Digest != 0 && got.Digest != a.Digest:
		return fmt.Errorf("its count of %d is right, but not its members", got.Count)
	}
	return nil
}

// Trial is an input that is checked, and never timed.
type Trial struct {
	What  string
	Input []byte
	Want  Answer
}

// Try returns how the first trial fails that was not declined.
func Try(trials []Trial, prepare func(input []byte) (Op, error), declined func(error) bool) error {
	for _, trial := range trials {
		op, err := prepare(trial.Input)
		if err == nil {
			err = op.Run()
		}
		if err == nil {
			err = trial.Want.Check(op.Answer())
		}
		if err != nil && !declined(err) {
			return fmt.Errorf("on %s, %w", trial.What, err)
		}
	}
	return nil
}
