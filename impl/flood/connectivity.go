package flood

import (
	"fmt"

	"example.com/gridlab/impl/internal/errkind"
)

// Connectivity is the number of neighbours that a cell has.
type Connectivity int

const (
	// Four joins cells that share an edge.
	Four Connectivity = 4
	// Eight also joins cells that share a corner, as a chess king moves.
	Eight Connectivity = 8
)

// Validate fails with [ErrBadConnectivity] unless c is [Four] or [Eight].
func (c Connectivity) Validate() error {
	if c != Four && c != Eight {
		return errkind.New(ErrBadConnectivity, fmt.Sprintf("connectivity is %d; it must be 4 or 8", c))
	}
	return nil
}

// slack is how far a step to the next row may also move sideways.
func (c Connectivity) slack() int {
	if c == Eight {
		return 1
	}
	return 0
}
