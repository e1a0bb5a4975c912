package proc

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// InterruptContext returns a context that ends when this process is asked to stop.
// A program from Run has a group of its own, and would otherwise be left running.
func InterruptContext() (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	// Under nohup a hang-up is to be ignored.
	if !signal.Ignored(syscall.SIGHUP) {
		signals = append(signals, syscall.SIGHUP)
	}
	// A reader that has gone, as after | head, must not end the work before it cleans up.
	brokenPipes := make(chan os.Signal, 1)
	signal.Notify(brokenPipes, syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	return ctx, func() {
		stop()
		signal.Stop(brokenPipes)
	}
}
