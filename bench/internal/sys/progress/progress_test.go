package progress

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestALogGetsAnOccasionalLine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		meter := New(&log, 10)
		for done := range int64(10) {
			meter.Update(done, "working")
			time.Sleep(3 * time.Second)
		}
		meter.Note("a\x1bnote")
		if log.String() != "working, about 27 s left (10%)\nworking, about 12 s left (60%)\na\ufffdnote\n" {
			t.Errorf("%q", log.String())
		}
	})
}

func TestATableReplacesTheLastOneAndKeepsItsLastLine(t *testing.T) {
	var screen strings.Builder
	drawn := redraw(&screen, 2, fitted([]string{"a long line", "b", "c", "d", "summary"}, 3), 6)
	got := strings.NewReplacer("\x1b[?7l", "", "\x1b[?7h", "").Replace(screen.String())
	if drawn != 3 || got != "\r\x1b[2A\x1b[Ja long\n  and \nsummar\n" {
		t.Errorf("%d lines: %q", drawn, got)
	}
}
