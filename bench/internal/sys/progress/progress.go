// Package progress tells the user about long work: with a bar on a terminal, and
// with an occasional plain line elsewhere.
package progress

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"example.com/gridlab/bench/internal/sys/textio"
)

const (
	// quietStart keeps quick work silent.
	quietStart   = 500 * time.Millisecond
	lineInterval = 5 * time.Second
)

// Meter shows the progress of one piece of work. Failing to show it is no error.
type Meter struct {
	out         io.Writer
	total, done int64
	bar         *progressbar.ProgressBar
	next        time.Time
}

// New returns a meter for total units of work, or -1 if that is unknown.
func New(out io.Writer, total int64) *Meter {
	return &Meter{out: out, total: total, next: time.Now().Add(quietStart)}
}

// Update says how much is done, and what is going on.
func (m *Meter) Update(done int64, doing string) {
	m.done, doing = done, textio.Printable(doing)
	if m.bar == nil && time.Now().Before(m.next) {
		return
	}
	if file, ok := m.out.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		if m.total > 0 {
			doing = fmt.Sprintf("%s (%d%%)", doing, 100*done/m.total)
		}
		fmt.Fprintln(m.out, doing)
		m.next = time.Now().Add(lineInterval)
		return
	}
	if m.bar == nil {
		m.bar = progressbar.NewOptions64(m.total, progressbar.OptionSetWriter(m.out), progressbar.OptionSetWidth(24),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionClearOnFinish())
	}
	m.bar.Describe(doing)
	_ = m.bar.Set64(done)
}

// Note prints a line that stays.
func (m *Meter) Note(text string) {
	m.Clear()
	fmt.Fprintln(m.out, textio.Printable(text))
}

// Clear takes the bar off the screen.
func (m *Meter) Clear() {
	if m.bar != nil {
		_ = m.bar.Clear()
	}
}

// During shows what is going on for as long as work takes, and then clears the bar.
func (m *Meter) During(doing string, work func() error) error {
	finished := make(chan error, 1)
	go func() { finished <- work() }()
	defer m.Clear()
	for ticks := time.Tick(200 * time.Millisecond); ; {
		m.Update(m.done, doing)
		select {
		case err := <-finished:
			return err
		case <-ticks:
		}
	}
}
