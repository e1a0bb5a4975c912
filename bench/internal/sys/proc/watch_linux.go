package proc

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

// repeat calls look at intervals until it is stopped.
func repeat(pause time.Duration, look func()) (stop func()) {
	var stopped atomic.Bool
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for !stopped.Load() {
			look()
			// time.Sleep would round up to whole milliseconds.
			_ = unix.Nanosleep(new(unix.NsecToTimespec(int64(pause))), nil)
		}
	})
	return func() {
		stopped.Store(true)
		watcher.Wait()
	}
}

// add takes a look, unless the program has gone.
func (u *Usage) add(p *Process, withThreads bool) bool {
	used, err := cpuTime(p.pid)
	if err != nil || p.ended.Load() {
		return false
	}
	l := look{at: time.Now(), cpu: used}
	if withThreads {
		l.threads = p.threads()
		l.wokeAtOnce = !anyReady(l.threads) && anyReady(p.threads())
	}
	*u = append(*u, l)
	return true
}

func anyReady(threads map[int]thread) bool {
	for _, t := range threads {
		if t.ready {
			return true
		}
	}
	return false
}

func (p *Process) threads() map[int]thread {
	threads := map[int]thread{}
	for _, id := range threadsOf(p.pid) {
		dir := fmt.Sprintf("/proc/%d/task/%d/", p.pid, id)
		// The state follows the thread's name, which is in brackets.
		stat, _ := os.ReadFile(dir + "stat")
		state := stat[bytes.LastIndexByte(stat, ')')+1:]
		// One that has ended, and waits only to be reaped, would pass for asleep.
		if len(state) == 0 || bytes.HasPrefix(state, []byte(" Z")) {
			continue
		}
		t := thread{ready: bytes.HasPrefix(state, []byte(" R"))}
		times, _ := os.ReadFile(dir + "schedstat")
		if _, err := fmt.Sscan(string(times), &t.cpu); err == nil {
			threads[id] = t
		}
	}
	return threads
}

func (p *Process) addHeld(held map[string]bool) {
	dir := fmt.Sprintf("/proc/%d/", p.pid)
	entries, _ := os.ReadDir(dir + "fd")
	for _, entry := range entries {
		target, _ := os.Readlink(dir + "fd/" + entry.Name())
		if strings.HasPrefix(target, "socket:") {
			held[Socket] = true
		}
		if !strings.HasPrefix(target, "/") || held[target] {
			continue
		}
		// The link's mode says how the file was opened.
		link, err := entry.Info()
		details, _ := os.ReadFile(dir + "fdinfo/" + entry.Name())
		if err == nil && link.Mode()&0o200 != 0 || bytes.Contains(details, []byte("\nlock:")) {
			held[target] = true
		}
	}
}

// Pause stops a program and its children until they are resumed. Their clocks run on.
func (p *Process) Pause() {
	if p.ended.Load() {
		return
	}
	// A signal to the process waits for one of its threads, which may have no CPU just then.
	for _, id := range threadsOf(p.pid) {
		_ = unix.Tgkill(p.pid, id, unix.SIGSTOP)
	}
	_ = unix.Kill(-p.pid, unix.SIGSTOP)
}

// Resume undoes [Process.Pause].
func (p *Process) Resume() {
	if !p.ended.Load() {
		_ = unix.Kill(-p.pid, unix.SIGCONT)
	}
}
