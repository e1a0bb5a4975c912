package proc

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// isolate keeps Ctrl-C from the program, so that it is never taken for its crash.
func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// countSuspensions does nothing, since Windows has no Ctrl-Z.
func countSuspensions() {}

func killTree(p *os.Process) error {
	// While the handle is held, the number cannot belong to another process.
	_ = p.WithHandle(func(uintptr) { _ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(p.Pid)).Run() })
	return p.Kill()
}

func peakOf(*os.ProcessState) int64 { return 0 }

// OwnPeak returns 0, since peak memory is not measured on Windows.
func OwnPeak() (peak, files int64) { return 0, 0 }
