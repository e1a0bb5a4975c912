package schedule

import (
	"time"

	"example.com/gridlab/bench/internal/engine/subject"
)

// A run of built-in operations has these unless the user says otherwise. Some noise sticks to
// a process, so many short samples say more than a few long ones.
const (
	DefaultRounds    = 7
	DefaultBenchtime = 10 * time.Millisecond
)

// Operations describes a heat of built-in operations.
type Operations struct {
	// Large ones may take seconds, and might not all fit in memory at once.
	Large, Threaded bool
	// Deciding is true if the heat is worth extra rounds, since it decides a winner.
	Deciding bool
}

// Pace returns how they take their rounds.
func (o Operations) Pace() (pace Pace) {
	const extraRounds = 5
	if !o.Large && !o.Threaded {
		pace.Pairing = subject.SharedCPU
	}
	if !o.Large && o.Deciding {
		pace.Extra = extraRounds
	}
	return pace
}
