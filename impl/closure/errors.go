package closure

import (
	"errors"
	"fmt"

	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/grid"
)

// The errors of every contender wrap one of these, or [grid.ErrDeclined], or else are
// the context's.
var (
	// ErrBadRule means that the rule fails [Rule.Validate].
	ErrBadRule = errors.New("the rule is not valid")
	// ErrBadBoard means that a side of a [Board] is out of range, or that it is a torus so small that
	// two moves lead to one cell.
	ErrBadBoard = errors.New("the board is not valid")
	// ErrSeedOutOfRange means that a coordinate of a seed is beyond ±[MaxCoordinate], or that the
	// seed is off the [Board].
	ErrSeedOutOfRange = errors.New("a seed is out of range")
	// ErrNegativeMemoryLimit means that [Options] has a negative MemoryLimit.
	ErrNegativeMemoryLimit = errors.New("the memory limit is negative")
	// ErrMemoryLimit means that the computation needs more memory than [Options] allows,
	// or than the machine has. If a contender sees that before it starts, its error
	// wraps [grid.ErrDeclined] too.
	ErrMemoryLimit = job.ErrMemoryLimit
)

var errInfiniteOnly = fmt.Errorf("%w: it knows only the infinite board", grid.ErrDeclined)

var errKnightOnly = fmt.Errorf("%w: it knows only the knight with threshold 4", grid.ErrDeclined)

func errNoInstructions(name string) error {
	return fmt.Errorf("%w: no %s in this CPU or build", grid.ErrDeclined, name)
}
