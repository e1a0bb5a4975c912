//go:build !linux

package proc

import (
	"errors"
	"os/exec"
	"time"
)

// CurrentCPU returns nil, since a program cannot be held to one CPU on this system.
func CurrentCPU() *int { return nil }

func start(cmd *exec.Cmd) error { return cmd.Start() }

// MoveTo fails, since there is no [CurrentCPU] to move to.
func MoveTo(int) (release func(), err error) { return nil, errors.ErrUnsupported }

// OwnCPUTime returns 0. It is of use only where there is a [CurrentCPU].
func OwnCPUTime() time.Duration { return 0 }

// Yield does nothing. It is of use only where there is a [CurrentCPU].
func Yield() {}
