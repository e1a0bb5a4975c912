package proc

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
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

func start(cmd *exec.Cmd) error {
	// Nothing else could end it if this process were killed.
	cmd.SysProcAttr.Pdeathsig = unix.SIGKILL
	return cmd.Start()
}

// MoveTo holds all the threads of this process to a CPU, until they are released.
func MoveTo(cpu int) (release func(), err error) {
	var before, only unix.CPUSet
	only.Set(cpu)
	err = unix.SchedGetaffinity(0, &before)
	return func() { _ = allow(os.Getpid(), &before) }, cmp.Or(err, allow(os.Getpid(), &only))
}

// allow sets the CPUs that every thread of a process may use.
func allow(pid int, cpus *unix.CPUSet) (err error) {
	for _, id := range threadsOf(pid) {
		// A thread may have ended since it was listed.
		if refusal := unix.SchedSetaffinity(id, cpus); !errors.Is(refusal, unix.ESRCH) {
			err = cmp.Or(err, refusal)
		}
	}
	return err
}

func threadsOf(pid int) (ids []int) {
	entries, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", pid))
	for _, entry := range entries {
		if id, err := strconv.Atoi(entry.Name()); err == nil {
			ids = append(ids, id)
		}
	}
	return ids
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
