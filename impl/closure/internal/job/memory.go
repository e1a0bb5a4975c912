package job

import (
	"errors"
	"fmt"
	"math"

	"example.com/gridlab/impl/grid"
)

// ErrMemoryLimit is wrapped by the error of a job that needs more memory than it may use.
var ErrMemoryLimit = errors.New("memory limit reached")

const (
	// alwaysAllowed is the default limit, which holds on a machine of any size.
	alwaysAllowed = 2 << 30
	// assumedMemory stands in for the machine's memory where the system does not tell it.
	assumedMemory = 16 << 30
)

// ceiling bounds every job's memory, whatever its limit. The Go runtime ends the
// process when the system refuses it memory, so that must be ruled out beforehand.
var ceiling = max(physicalMemory()/4*3, alwaysAllowed)

// MaxAllocation returns the most bytes that the job may allocate in one piece. On a
// 32-bit system, it leaves room in the address space for everything else.
func (j *Job) MaxAllocation() int64 { return min(j.MemoryLimit, ceiling, math.MaxInt/2) }

// Afford fails if the working memory cannot be this many bytes.
func (j *Job) Afford(bytes int64) error {
	if bytes <= min(j.MemoryLimit, ceiling) {
		return nil
	}
	return fmt.Errorf("%w: the closure needs more than %s", ErrMemoryLimit, j.describeLimit(bytes > j.MemoryLimit, ceiling))
}

// AffordBox declines a box of cells that cannot be allocated at rowBytes for each row.
func (j *Job) AffordBox(width, height, rowBytes int64) error {
	// The product of rowBytes and height could overflow.
	if rowBytes <= j.MaxAllocation()/height {
		return nil
	}
	return fmt.Errorf("%w: %w: a %d×%d box does not fit in %s",
		grid.ErrDeclined, ErrMemoryLimit, width, height, j.describeLimit(rowBytes > j.MemoryLimit/height, j.MaxAllocation()))
}

// describeLimit names the caller's limit if that was exceeded, and else the machine's.
func (j *Job) describeLimit(exceeded bool, machineLimit int64) string {
	if exceeded {
		return byteSize(j.MemoryLimit)
	}
	return byteSize(machineLimit) + ", the most that this machine can spare"
}

func byteSize(bytes int64) string {
	for i, unit := range []string{"GiB", "MiB", "KiB"} {
		if shift := 30 - 10*i; bytes>>shift > 0 {
			return fmt.Sprintf("%.4g %s", float64(bytes)/float64(int64(1)<<shift), unit)
		}
	}
	return fmt.Sprintf("%d bytes", bytes)
}
