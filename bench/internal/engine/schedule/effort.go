package schedule

import (
	"cmp"
	"time"

	"example.com/gridlab/bench/internal/engine/table"
)

// MaxRounds is the largest number of rounds that a user may ask for.
const MaxRounds = 10_000

// Effort is how much the user wants spent.
type Effort struct {
	// For is the time for the rounds of one row with two cells. If it is 0, that depends on the number of rows.
	For time.Duration
	// Rounds, if set, is taken in full, however long that takes.
	Rounds int
}

const (
	// rowTime has room for about six rounds, which bring a benchmark that allocates to about ±3%.
	rowTime = 20 * time.Second
	// suiteTime is shared by the rows of a large suite, so that its first rounds are all that most of them get.
	suiteTime = 2 * time.Minute
	// usualRounds are taken of an open row whatever they cost. With fewer, one disturbed round decides.
	usualRounds = 3
	// A suspect may take suspectFactor times as long as a row alone, or suspectRounds if those take
	// longer. That brings 5% of noise to ±3%, and so to one side of most thresholds.
	suspectFactor, suspectRounds = 6, 10
	// furtherTime is what all suspects together may add to a run, so that a CI job has a known end. A run
	// that took longer than that without them may take as long again.
	furtherTime = 5 * time.Minute
	// mostRounds ends a row with very short samples. Any more would narrow its interval too slowly.
	mostRounds = 100
)

// allowance says how long the rows of one run may go on.
type allowance struct {
	Effort
	rows int
	// further is the time that rounds have taken for suspects alone, and usual that of the others.
	usual, further time.Duration
}

// spending is what a row has had so far.
type spending struct {
	cells, rounds int
	spent         time.Duration
}

// allows reports whether a row with some doubt gets another round.
func (a allowance) allows(doubt table.Doubt, r spending) bool {
	if doubt == table.Settled || r.rounds >= mostRounds {
		return false
	}
	// next is what it would have spent after that, if it had two cells.
	next := (r.spent + r.spent/time.Duration(r.rounds)) * 2 / time.Duration(max(r.cells, 2))
	if r.rounds < usualRounds || next <= cmp.Or(a.For, min(rowTime, suiteTime/time.Duration(a.rows))) {
		return true
	}
	suspectTime := suspectFactor * cmp.Or(a.For, rowTime)
	return doubt == table.Suspect && a.further < max(furtherTime, suspectTime, a.usual) && (r.rounds < suspectRounds || next <= suspectTime)
}
