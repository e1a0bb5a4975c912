// Package progress tells the user about long work: with a bar on a terminal, and
// with an occasional plain line elsewhere.
package progress

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"example.com/gridlab/bench/internal/sys/textio"
)

const (
	// quietStart keeps quick work silent.
	quietStart = 500 * time.Millisecond
	// lineInterval is how long a log goes without a sign of life.
	lineInterval = 15 * time.Second
)

// Meter shows the progress of some work. Failing to show it is no error. Its methods may be called
// from any goroutine.
type Meter struct {
	out io.Writer
	mu  sync.Mutex
	bar *progressbar.ProgressBar
	// next is when a log may get another line.
	created, next time.Time
	// drawn is how many lines of a table stand above the bar, and suspensions how many there had been by then.
	drawn       int
	suspensions int64
	stage
}

// stage is a part of the work, whose units take about equally long.
type stage struct {
	total, done int64
	doing       string
	started     time.Time
}

// Unknown is the total of work that cannot be counted.
const Unknown = -1

// New returns a meter for total units of work.
func New(out io.Writer, total int64) *Meter {
	return &Meter{out: out, stage: stage{total: total, started: time.Now()}, created: time.Now()}
}

// Silent returns a meter that shows nothing.
func Silent() *Meter { return New(io.Discard, Unknown) }

// Begin starts to count other units.
func (m *Meter) Begin(total int64) {
	m.Clear()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.bar, m.stage = nil, stage{total: total, started: time.Now()}
}

// Update says how much is done, and what is going on.
func (m *Meter) Update(done int64, doing string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.done, m.doing = done, doing
	m.show()
}

func (m *Meter) show() {
	if time.Since(m.created) < quietStart || !m.IsLive() && time.Now().Before(m.next) {
		return
	}
	doing := textio.Printable(m.doing)
	if m.total > 0 && m.done > 0 {
		doing += ", about " + roughly(m.timeLeft()) + " left"
	}
	if !m.IsLive() {
		if m.total > 0 {
			doing += fmt.Sprintf(" (%d%%)", 100*m.done/m.total)
		}
		fmt.Fprintln(m.out, doing)
		m.next = time.Now().Add(lineInterval)
		return
	}
	if m.bar == nil {
		m.bar = progressbar.NewOptions64(m.total, progressbar.OptionSetWriter(m.out), progressbar.OptionSetWidth(16), progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetElapsedTime(false), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionClearOnFinish())
	}
	m.bar.Describe(doing)
	_ = m.bar.Set64(m.done)
}

func (m *Meter) timeLeft() time.Duration {
	return time.Duration(float64(time.Since(m.started)) * float64(max(m.total-m.done, 0)) / float64(m.done))
}

func roughly(d time.Duration) string {
	switch {
	case d < 90*time.Second:
		return fmt.Sprintf("%.0f s", max(d.Seconds(), 1))
	case d < 90*time.Minute:
		return fmt.Sprintf("%.0f min", d.Minutes())
	}
	return fmt.Sprintf("%.1f h", d.Hours())
}

// Note prints a line that stays.
func (m *Meter) Note(text string) {
	m.Draw(nil)
	m.mu.Lock()
	defer m.mu.Unlock()
	fmt.Fprintln(m.out, textio.Printable(text))
	m.next = time.Now().Add(lineInterval)
}

// Clear takes the bar off the screen.
func (m *Meter) Clear() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.bar != nil {
		_ = m.bar.Clear()
	}
}

// During shows what is going on for as long as work takes, and then clears the bar. The work may
// call [Meter.Update] to say more.
func (m *Meter) During(doing string, work func() error) error {
	m.mu.Lock()
	m.doing = doing
	m.mu.Unlock()
	finished := make(chan error, 1)
	go func() { finished <- work() }()
	defer m.Clear()
	for ticks := time.Tick(200 * time.Millisecond); ; {
		m.mu.Lock()
		m.show()
		m.mu.Unlock()
		select {
		case err := <-finished:
			return err
		case <-ticks:
		}
	}
}
