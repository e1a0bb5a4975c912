package proc

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"
)

// limitMemory calls exceeded if a program or one of its descendants is seen to have used more
// than limit. It needs Linux's /proc. stop returns the highest peak that it saw.
func limitMemory(pid int, limit int64, exceeded func()) (stop func() int64) {
	const pause = 10 * time.Millisecond
	if limit == 0 {
		return func() int64 { return 0 }
	}
	var peak int64
	var watcher sync.WaitGroup
	stopped := make(chan struct{})
	watcher.Go(func() {
		for ticks := time.Tick(pause); peak <= limit; {
			select {
			case <-stopped:
				return
			case <-ticks:
				peak = max(peak, familyPeak(strconv.Itoa(pid)))
			}
		}
		exceeded()
	})
	return func() int64 {
		close(stopped)
		watcher.Wait()
		return peak
	}
}

// Peak returns the most resident memory that the program has had so far, or 0 if the system does not tell.
func (p *Process) Peak() int64 { return statusOf(strconv.Itoa(p.pid))("VmHWM:") }

func familyPeak(pid string) int64 {
	peak := statusOf(pid)("VmHWM:")
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			peak = max(peak, familyPeak(child))
		}
	}
	return peak
}

// statusOf returns a process's sizes by their names in /proc. What is not there is 0.
func statusOf(pid string) (field func(name string) (bytes int64)) {
	status, _ := os.ReadFile("/proc/" + pid + "/status")
	return func(name string) (bytes int64) {
		_, value, _ := strings.Cut(string(status), name)
		_, _ = fmt.Sscan(value, &bytes)
		return bytes << 10
	}
}
