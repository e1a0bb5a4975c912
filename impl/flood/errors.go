package flood

import (
	"errors"
	"fmt"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/errkind"
)

// The error for a bad argument wraps one of these, whichever contender is called.
var (
	// ErrNilBoard means that the board is nil.
	ErrNilBoard = errors.New("the board is nil")
	// ErrBadConnectivity means that the connectivity is neither [Four] nor [Eight].
	ErrBadConnectivity = errors.New("the connectivity is not 4 or 8")
	// ErrStartOutside means that the start is off the board.
	ErrStartOutside = errors.New("the start is off the board")
	// ErrStartBlocked means that the start is a wall.
	ErrStartBlocked = errors.New("the start is blocked")
)

var errNoAVX2 = fmt.Errorf("%w: no AVX2 in this CPU or build", grid.ErrDeclined)

// prepare checks a contender's arguments, and returns a board whose words it can trust.
func prepare(open *grid.Board, start grid.Point, c Connectivity) (*grid.Board, error) {
	return open.Tidied(), validate(open, c, start)
}

func validate(open *grid.Board, c Connectivity, starts ...grid.Point) error {
	if open == nil {
		return ErrNilBoard
	}
	if err := c.Validate(); err != nil {
		return err
	}
	for _, start := range starts {
		if !open.Inside(start) {
			return errkind.New(ErrStartOutside, fmt.Sprintf("the start %v is off the %d×%d board", start, open.Width(), open.Height()))
		}
		if !open.Has(start) {
			return errkind.New(ErrStartBlocked, fmt.Sprintf("the start %v is blocked", start))
		}
	}
	return nil
}
