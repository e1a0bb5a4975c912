package records

import (
	"crypto/rand"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
	"time"
)

// NewRun describes a run that starts now, on this machine.
func NewRun(command string) Run {
	return Run{
		ID: strings.ToLower(rand.Text()[:12]), Command: command, Started: time.Now().UTC().Truncate(time.Second),
		Machine: Machine{
			CPU: cpuName(), CPUs: runtime.NumCPU(), OS: runtime.GOOS, Arch: runtime.GOARCH, Go: runtime.Version(), Commit: commit(),
		},
	}
}

func cpuName() string {
	if runtime.GOOS == "darwin" {
		name, _ := exec.Command("sysctl", "-n", "machdep.cpu.brand_string").Output()
		return strings.TrimSpace(string(name))
	}
	info, _ := os.ReadFile("/proc/cpuinfo")
	if match := regexp.MustCompile(`model name\s*:\s*(.+)`).FindSubmatch(info); match != nil {
		return string(match[1])
	}
	return os.Getenv("PROCESSOR_IDENTIFIER")
}

// commit returns the revision that go build stamped, if it did.
func commit() (revision string) {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return ""
	}
	modified := ""
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			revision = setting.Value[:min(len(setting.Value), 12)]
		}
		if setting.Key == "vcs.modified" && setting.Value == "true" {
			modified = " with changes"
		}
	}
	return revision + modified
}
