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
		if log.String() != "working (10%)\nworking (60%)\na\ufffdnote\n" {
			t.Errorf("%q", log.String())
		}
	})
}
