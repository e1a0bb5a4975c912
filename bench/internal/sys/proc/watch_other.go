//go:build !linux

package proc

import (
	"errors"
	"io"
	"os"
	"time"
)

// CanPair returns false, so nothing else in this file is of use.
func CanPair() bool { return false }

// Pause does nothing.
func (*Process) Pause() {}

// Resume does nothing.
func (*Process) Resume() {}

func (*Usage) add(*Process, bool) bool { return false }

func (*Process) addHeld(map[string]bool) {}

func repeat(time.Duration, func()) (stop func()) { return func() {} }

type gate struct{ io.Reader }

func newGate(_, _ *os.File) (*gate, error) { return nil, errors.ErrUnsupported }

func (*gate) close() {}
