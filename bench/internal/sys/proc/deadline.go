package proc

import (
	"sync"
	"sync/atomic"
	"time"
)

var suspensions atomic.Int64

// Suspensions returns how often this process has gone on after a stop, as with Ctrl-Z and fg. What
// was timed while that number changed is not to be trusted.
func Suspensions() int64 { return suspensions.Load() }

// signalDelay is ample for a signal to be counted, once this process runs again.
const signalDelay = 50 * time.Millisecond

// A deadline ends a program that has had its time. That time starts again after a suspension,
// during which the program may have been paused, or waiting for its output to be read.
type deadline struct {
	expire func()

	mu    sync.Mutex
	timer *time.Timer
}

// set counts from now. A timeout of 0 is no limit.
func (d *deadline) set(timeout time.Duration) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.restart(timeout)
}

func (d *deadline) restart(timeout time.Duration) {
	if d.timer != nil {
		d.timer.Stop()
		d.timer = nil
	}
	if timeout == 0 {
		return
	}
	before := Suspensions()
	var own *time.Timer
	own = time.AfterFunc(timeout-signalDelay, func() {
		time.Sleep(min(timeout, signalDelay))
		d.mu.Lock()
		defer d.mu.Unlock()
		switch {
		case d.timer != own:
		case Suspensions() != before:
			d.restart(timeout)
		default:
			d.expire()
		}
	})
	d.timer = own
}
