package proc

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

// Watch looks closely at a program's threads. It also lists what the program holds in a way
// that could affect another: [Socket], and the files that it has locked or may write.
func (p *Process) Watch() (stop func() (_ Usage, held []string)) {
	const filesEvery = 4
	var usage Usage
	held := map[string]bool{}
	stopLooking := repeat(nil, time.Millisecond/2, func() {
		if usage.add(p, true) && len(usage)%filesEvery == 1 {
			p.addHeld(held)
		}
	})
	return func() (Usage, []string) {
		stopLooking()
		return usage, slices.Sorted(maps.Keys(held))
	}
}

// HoldTo keeps a Go program on one CPU until it is released, from the moment that its
// runtime has counted them all. It records how much of that CPU the program gets.
func (p *Process) HoldTo(cpu int) (release func() Usage) {
	const threadsEvery = 5
	var usage Usage
	var before, only unix.CPUSet
	only.Set(cpu)
	// A thread that starts during the first try may be missed by it.
	tries := 2
	errBefore := unix.SchedGetaffinity(p.pid, &before)
	// The clock of a running program lags by up to a tick. From its own CPU, the program
	// is never seen running.
	stopLooking := repeat(&cpu, time.Millisecond, func() {
		if tries > 0 && p.runtimeIsUp() && allow(p.pid, &only) == nil {
			tries--
		}
		usage.add(p, len(usage)%threadsEvery == 0)
	})
	return func() Usage {
		stopLooking()
		if errBefore == nil && !p.ended.Load() {
			_ = allow(p.pid, &before)
		}
		return usage
	}
}

// runtimeIsUp goes by SIGURG, which Go starts to catch after it has counted the CPUs.
func (p *Process) runtimeIsUp() bool {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.pid))
	_, after, _ := strings.Cut(string(status), "SigCgt:")
	var caught uint64
	_, _ = fmt.Sscanf(after, "%x", &caught)
	return caught>>(unix.SIGURG-1)&1 != 0 && !p.ended.Load()
}

// repeat calls look at intervals until it is stopped, from the given CPU if there is one.
func repeat(cpu *int, pause time.Duration, look func()) (stop func()) {
	var stopped atomic.Bool
	var watcher sync.WaitGroup
	watcher.Go(func() {
		if release, err := holdTo(cpu); err == nil {
			defer release()
		}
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
	}
	*u = append(*u, l)
	return true
}

func (p *Process) threads() map[int]thread {
	threads := map[int]thread{}
	for _, id := range threadsOf(p.pid) {
		dir := fmt.Sprintf("/proc/%d/task/%d/", p.pid, id)
		// The state follows the thread's name, which is in brackets.
		stat, _ := os.ReadFile(dir + "stat")
		t := thread{ready: bytes.HasPrefix(stat[bytes.LastIndexByte(stat, ')')+1:], []byte(" R"))}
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
