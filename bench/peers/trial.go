//go:build peers

package peers

// #include "peers.h"
import "C"

import (
	"cmp"
	"fmt"

	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/critical"
	"example.com/gridlab/impl/grid"
)

// Trial is [critical.Run] as a plain simulation in C++.
func Trial(t critical.Trial) (seeds int64, err error) {
	if err := t.Validate(); err != nil {
		return 0, err
	}
	rule := cmp.Or(t.Rule, closure.Knight())
	var moves []C.int
	var wrap C.int
	for _, move := range rule.Moves() {
		moves = append(moves, C.int(move.X), C.int(move.Y))
		if move.X >= t.Side {
			return 0, fmt.Errorf("%w: a move is as long as the side", grid.ErrDeclined)
		}
	}
	if t.Wrap {
		wrap = 1
	}
	seeds = int64(C.run_trial(C.int(t.Side), wrap, &moves[0], C.int(len(moves)/2), C.int(min(rule.Threshold, 9)), C.int64_t(t.Goal()), C.uint64_t(t.Key())))
	if seeds < 0 {
		return 0, fmt.Errorf("%w: the board does not fit in memory", grid.ErrDeclined)
	}
	return seeds, nil
}
