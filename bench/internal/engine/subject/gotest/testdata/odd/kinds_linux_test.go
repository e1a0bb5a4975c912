package odd

import (
	"flag"
	"math/bits"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"
	"unsafe"
)

var (
	outside = flag.String("outside", "", "a folder that every side can reach")
	kept    []byte
	filled  float64
)

var threads int

// The runtime looks at its CPUs again after a second, until package testing takes over.
func TestMain(m *testing.M) {
	if flag.Parse(); flag.Lookup("test.benchtime").Value.String() == "1.4s" {
		burn(700 * time.Millisecond)
	}
	threads = runtime.GOMAXPROCS(0)
	m.Run()
}

// burn uses this much CPU time, whatever else the machine is doing.
func burn(amount time.Duration) {
	const threadClock = 3
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	used := func() time.Duration {
		var now syscall.Timespec
		syscall.RawSyscall(syscall.SYS_CLOCK_GETTIME, threadClock, uintptr(unsafe.Pointer(&now)), 0)
		return time.Duration(now.Nano())
	}
	for end := used() + amount; used() < end; {
	}
}

func work() { burn(100 * time.Microsecond) }

func loop(b *testing.B, op func()) {
	for b.Loop() {
		op()
	}
}

// lock fails if another process holds the file.
func lock(b *testing.B, dir string) {
	file, err := os.Create(filepath.Join(dir, "lock"))
	if err == nil {
		b.Cleanup(func() { file.Close() })
		err = syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	}
	if err != nil {
		b.Fatal(err)
	}
}

func BenchmarkKind(b *testing.B) {
	b.Run("serial", func(b *testing.B) { loop(b, work) })
	b.Run("sleeps", func(b *testing.B) { loop(b, func() { work(); time.Sleep(time.Millisecond) }) })
	b.Run("allocates", func(b *testing.B) { loop(b, func() { work(); kept = make([]byte, 30_000) }) })
	b.Run("stops_its_timer", func(b *testing.B) {
		loop(b, func() { b.StopTimer(); burn(300 * time.Microsecond); b.StartTimer(); work() })
	})
	b.Run("locks_a_temporary_file", func(b *testing.B) { lock(b, os.TempDir()); loop(b, work) })
	b.Run("locks_a_file", func(b *testing.B) { lock(b, *outside); loop(b, work) })
	b.Run("writes_a_file", func(b *testing.B) { os.WriteFile(filepath.Join(*outside, "data"), []byte("x"), 0o666); loop(b, work) })
	b.Run("parallel", func(b *testing.B) {
		b.RunParallel(func(pb *testing.PB) {
			for pb.Next() {
				work()
			}
		})
	})
	b.Run("has_a_socket", func(b *testing.B) {
		pair, _ := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
		defer syscall.Close(pair[0])
		defer syscall.Close(pair[1])
		loop(b, work)
	})
	b.Run("reports_a_rate", func(b *testing.B) {
		loop(b, work)
		b.ReportMetric(float64(b.N)/b.Elapsed().Seconds()*1000, "items/s")
	})
}

func BenchmarkState(b *testing.B) {
	b.Run("fills", func(b *testing.B) { filled = 7; loop(b, work) })
	b.Run("reads", func(b *testing.B) {
		b.SetBytes(1000)
		loop(b, work)
		b.ReportMetric(filled, "filled")
		b.ReportMetric(128, "kbit/s")
		b.ReportMetric(float64(runtime.NumCPU()), "cpus")
		b.ReportMetric(float64(min(threads, runtime.GOMAXPROCS(0))), "threads")
		b.ReportMetric(float64(os.Getpid()), "pid")
		length, _ := time.ParseDuration(flag.Lookup("test.benchtime").Value.String())
		b.ReportMetric(length.Seconds(), "benchtime")
	})
}

func BenchmarkLocked(b *testing.B) { lock(b, *outside); loop(b, work) }

func BenchmarkSleepsLate(b *testing.B) {
	started := time.Now()
	loop(b, func() {
		if time.Since(started) < 300*time.Millisecond {
			work()
		} else {
			syscall.Nanosleep(&syscall.Timespec{Nsec: 100_000}, nil)
		}
	})
}

// This stands for one that loses its cache to a rival.
func BenchmarkSlowWhenHeld(b *testing.B) {
	loop(b, func() {
		var allowed [16]uint64
		syscall.RawSyscall(syscall.SYS_SCHED_GETAFFINITY, 0, unsafe.Sizeof(allowed), uintptr(unsafe.Pointer(&allowed)))
		cpus := 0
		for _, word := range allowed {
			cpus += bits.OnesCount64(word)
		}
		if work(); cpus == 1 {
			burn(2 * time.Millisecond)
		}
	})
}

// The second process that comes to its full length stalls.
func BenchmarkFixed(b *testing.B) {
	b.Run("first", func(b *testing.B) { b.ReportMetric(100, "ns/op") })
	b.Run("second", func(b *testing.B) {
		if b.N > 1 && os.Mkdir(filepath.Join(*outside, "ran"), 0o777) != nil {
			os.Mkdir(filepath.Join(*outside, "stalled"), 0o777)
			time.Sleep(time.Hour)
		}
		b.ReportMetric(100, "ns/op")
	})
}
