package progress

import (
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"example.com/gridlab/bench/internal/sys/proc"
	"example.com/gridlab/bench/internal/sys/textio"
)

// IsLive reports whether the meter is on a terminal, where what it has shown can be replaced.
func (m *Meter) IsLive() bool {
	_, height := m.size()
	return height > 0
}

// Width returns that of the terminal, or 0 if there is none.
func (m *Meter) Width() int {
	width, _ := m.size()
	return width
}

// size returns that of the terminal, or zeros if there is none that can move its cursor.
func (m *Meter) size() (width, height int) {
	// A terminal that does not know its size gets the classic one.
	const usualWidth, usualHeight = 80, 24
	file, isFile := m.out.(*os.File)
	if !isFile || !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" {
		return 0, 0
	}
	width, height, err := term.GetSize(int(file.Fd()))
	if err != nil || min(width, height) == 0 {
		return usualWidth, usualHeight
	}
	return width, height
}

// Draw puts a table above the bar on a terminal, in place of the last one. Its last line is shown
// even if not all of them fit.
func (m *Meter) Draw(lines []string) {
	m.Clear()
	m.mu.Lock()
	defer m.mu.Unlock()
	width, height := m.size()
	// The shell has written below the last table if this process was suspended since.
	if now := proc.Suspensions(); now != m.suspensions {
		m.drawn, m.suspensions = 0, now
	}
	if height > 0 {
		m.drawn = redraw(m.out, m.drawn, fitted(lines, height-2), width)
	}
}

// fitted leaves out the lines before the last for which there is no room.
func fitted(lines []string, room int) []string {
	if len(lines) <= room {
		return lines
	}
	kept := max(room-2, 0)
	return append(lines[:kept:kept], fmt.Sprintf("  and %d more lines", len(lines)-kept-1), lines[len(lines)-1])
}

// redraw erases so many lines, and returns how many it has written in their place.
func redraw(out io.Writer, erased int, lines []string, width int) int {
	var text strings.Builder
	if erased > 0 {
		fmt.Fprintf(&text, "\r\x1b[%dA\x1b[J", erased)
	}
	for _, line := range lines {
		// A line that wrapped could not be erased.
		fmt.Fprintf(&text, "\x1b[?7l%.*s\x1b[?7h\n", width, textio.Printable(line))
	}
	fmt.Fprint(out, text.String())
	return len(lines)
}
