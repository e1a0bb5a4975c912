package proc

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// CurrentCPU returns the CPU that the system has chosen for the caller, or nil if a
// program cannot be held to one.
func CurrentCPU() *int {
	var cpu uint32
	var allowed unix.CPUSet
	_, _, errno := unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&cpu)), 0, 0)
	// Some sandboxes only pretend to schedule, and count CPU time in coarse ticks.
	_, err := os.Stat("/proc/self/schedstat")
	if errno != 0 || err != nil || unix.SchedGetaffinity(0, &allowed) != nil || !allowed.IsSet(int(cpu)) {
		return nil
	}
	return new(int(cpu))
}

// holdTo keeps the calling goroutine on a CPU, if one is given, until it is released.
func holdTo(cpu *int) (release func(), err error) {
	if cpu == nil {
		return func() {}, nil
	}
	runtime.LockOSThread()
	var before, only unix.CPUSet
	only.Set(*cpu)
	if err := cmp.Or(unix.SchedGetaffinity(0, &before), unix.SchedSetaffinity(0, &only)); err != nil {
		runtime.UnlockOSThread()
		return nil, fmt.Errorf("cannot hold a program to CPU %d: %w", *cpu, err)
	}
	return func() {
		_ = unix.SchedSetaffinity(0, &before)
		runtime.UnlockOSThread()
	}, nil
}

// startOn starts a program from a thread that is held to the CPU, which it inherits.
func startOn(cmd *exec.Cmd, cpu *int) error {
	release, err := holdTo(cpu)
	if err != nil {
		return err
	}
	defer release()
	// Nothing else could end it if this process were killed.
	cmd.SysProcAttr.Pdeathsig = unix.SIGKILL
	return cmd.Start()
}

// MoveTo holds all the threads of this process to a CPU, until they are released.
func MoveTo(cpu int) (release func(), err error) {
	var before, only unix.CPUSet
	only.Set(cpu)
	allow := func(cpus *unix.CPUSet) error {
		threads, err := os.ReadDir("/proc/self/task")
		for _, thread := range threads {
			// A thread may have ended since it was listed.
			id, _ := strconv.Atoi(thread.Name())
			if refusal := unix.SchedSetaffinity(id, cpus); !errors.Is(refusal, unix.ESRCH) {
				err = cmp.Or(err, refusal)
			}
		}
		return err
	}
	err = unix.SchedGetaffinity(0, &before)
	return func() { _ = allow(&before) }, cmp.Or(err, allow(&only))
}

// OwnCPUTime returns how much CPU time this process has used.
func OwnCPUTime() time.Duration {
	used, _ := cpuTime(0)
	return used
}

func cpuTime(pid int) (time.Duration, error) {
	// This is the clock that clock_getcpuclockid(3) gives.
	var now unix.Timespec
	err := unix.ClockGettime(int32(^pid<<3|2), &now)
	return time.Duration(now.Nano()), err
}

// Yield lets other programs on this CPU run first.
func Yield() { _, _, _ = unix.RawSyscall(unix.SYS_SCHED_YIELD, 0, 0, 0) }

func watch(pid int, how Watch, cpu *int) (stop func() Usage) {
	var usage Usage
	var stopped atomic.Bool
	var watcher sync.WaitGroup
	watcher.Go(func() {
		if how == Unwatched {
			return
		}
		// The clock of a running program lags by up to a tick. From its own CPU, the program
		// is never seen running.
		if release, err := holdTo(cpu); err == nil {
			defer release()
		}
		for !stopped.Load() {
			used, err := cpuTime(pid)
			if err != nil {
				return
			}
			usage = append(usage, look{at: time.Now(), cpu: used})
			if how == WatchThreads || cpu != nil && usage.stalled() {
				usage[len(usage)-1].threads = threadsOf(pid)
			}
			pause := time.Millisecond
			if how == WatchThreads {
				pause /= 2
			}
			// time.Sleep would round up to whole milliseconds.
			_ = unix.Nanosleep(new(unix.NsecToTimespec(int64(pause))), nil)
		}
	})
	return func() Usage {
		stopped.Store(true)
		watcher.Wait()
		return usage
	}
}

func threadsOf(pid int) map[string]thread {
	dir := fmt.Sprintf("/proc/%d/task/", pid)
	entries, _ := os.ReadDir(dir)
	threads := map[string]thread{}
	for _, entry := range entries {
		// The state follows the thread's name, which is in brackets.
		stat, _ := os.ReadFile(dir + entry.Name() + "/stat")
		t := thread{ready: bytes.HasPrefix(stat[bytes.LastIndexByte(stat, ')')+1:], []byte(" R"))}
		times, _ := os.ReadFile(dir + entry.Name() + "/schedstat")
		if _, err := fmt.Sscan(string(times), &t.cpu); err == nil {
			threads[entry.Name()] = t
		}
	}
	return threads
}
