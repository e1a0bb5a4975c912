//go:build unix

package proc

import (
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"sync"
	"syscall"
)

// isolate gives the program a process group, so that it can be ended with its
// children, and so that Ctrl-C reaches only us and is never taken for its crash.
func isolate(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

var countSuspensions = sync.OnceFunc(func() {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	go func() {
		for range continued {
			suspensions.Add(1)
		}
	}()
})

func killTree(p *os.Process) error {
	_ = syscall.Kill(-p.Pid, syscall.SIGKILL)
	// The program may have left its group.
	return p.Kill()
}

func peakOf(state *os.ProcessState) int64 {
	if usage, ok := state.SysUsage().(*syscall.Rusage); ok {
		return residentBytes(usage)
	}
	return 0
}

func residentBytes(usage *syscall.Rusage) int64 {
	if runtime.GOOS == "darwin" {
		return int64(usage.Maxrss) //nolint:unconvert // int32 on some systems
	}
	return int64(usage.Maxrss) << 10 //nolint:unconvert // int32 on some systems
}

// OwnPeak returns this process's peak resident memory in bytes, or 0 if unknown, and
// how much of it is the program's files where the system tells.
func OwnPeak() (peak, files int64) {
	// On Linux getrusage would count the parent's memory from before the exec.
	field := statusOf("self")
	if peak := field("VmHWM:"); peak > 0 {
		// A program on tmpfs counts as shared memory.
		return peak, field("RssFile:") + field("RssShmem:")
	}
	var usage syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &usage) != nil {
		return 0, 0
	}
	return residentBytes(&usage), 0
}
