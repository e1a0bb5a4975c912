package proc

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// InterruptContext returns a context that ends when this process is asked to stop.
// A program from Run has a group of its own, and would otherwise be left running.
// From then on, [Suspensions] are counted too.
func InterruptContext() (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	// Under nohup a hang-up is to be ignored.
	if !signal.Ignored(syscall.SIGHUP) {
		signals = append(signals, syscall.SIGHUP)
	}
	countSuspensions()
	return signal.NotifyContext(context.Background(), signals...)
}

// OutliveReaders makes a write fail when its reader has gone, as after | head. Otherwise
// that would end this process before it has saved its work and cleaned up.
func OutliveReaders() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }
