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
			time.Sleep(time.Second)
		}
		meter.Note("a\x1bnote")
		if log.String() != "working, about 9 s left (10%)\nworking, about 4 s left (60%)\na\ufffdnote\n" {
			t.Errorf("%q", log.String())
		}
	})
}

func TestTheTimeLeftHasLaterStagesAndKeepsToADeadline(t *testing.T) {
	for deadline, want := range map[time.Duration]string{24 * time.Hour: "2.5 h", 40 * time.Minute: "20 min"} {
		synctest.Test(t, func(t *testing.T) {
			var log strings.Builder
			meter := New(&log, Unknown)
			meter.Deadline = time.Now().Add(deadline)
			time.Sleep(10 * time.Minute)
			meter.Begin(4, 2*time.Hour)
			time.Sleep(10 * time.Minute)
			if meter.Update(1, "working"); log.String() != "working, about "+want+" left (25%)\n" {
				t.Errorf("%q", log.String())
			}
		})
	}
}
