package schedule

import (
	"fmt"
	"time"

	"example.com/gridlab/bench/internal/sys/progress"
)

// A display shows the results as they come. A terminal gets a table that fills in and narrows, and
// a log gets a line for each round.
type display struct {
	meter *progress.Meter
	// begun counts the rows that have begun a round, in all rounds.
	begun int64
	began time.Time
	drawn time.Time
}

// begin takes how many rounds the rows will have together, or 0 if that is not known.
func (d *display) begin(total int) {
	d.began = time.Now()
	if total == 0 {
		total = progress.Unknown
	}
	d.meter.Begin(int64(total))
}

// announce shows that one of so many rows begins its round.
func (d *display) announce(round, row, rows int, title string) {
	d.meter.Update(d.begun, fmt.Sprintf("round %d, %d of %d: %s", round, row+1, rows, title))
	d.begun++
}

// wantsTable reports whether it is worth judging the table in the middle of a round.
func (d *display) wantsTable() bool { return d.meter.IsLive() && time.Since(d.drawn) > time.Second }

func (d *display) showTable(s Standing) {
	d.meter.Draw(append(s.Table, s.Summary))
	d.drawn = time.Now()
}

// showRound takes how many rows are due for another.
func (d *display) showRound(number int, s Standing, due int) {
	line := fmt.Sprintf("round %d, after %.0f s", number, time.Since(d.began).Seconds())
	if s.Summary != "" {
		line += ": " + s.Summary
	}
	switch {
	case s.HasFailed && due == 0:
		line += "; the gate has failed"
	case due > 0:
		line += fmt.Sprintf("; going on with %d", due)
	}
	s.Summary = line
	if d.meter.IsLive() {
		d.showTable(s)
	} else {
		d.meter.Note(line)
	}
}

// end leaves the screen to the report.
func (d *display) end() {
	d.meter.Draw(nil)
	d.meter.Begin(progress.Unknown)
}
