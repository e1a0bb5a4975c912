package closure

import (
	"context"

	"example.com/gridlab/impl/closure/internal/hull"
	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/closure/internal/store"
	"example.com/gridlab/impl/grid"
)

// Dense counts attackers in an array, with one byte for each cell of the hull's
// bounding box. It takes any rule, and declines a box that exceeds the memory limit.
func Dense(ctx context.Context, seeds []grid.Point, opts Options) (*Set, error) {
	return run(ctx, seeds, opts, growDense)
}

// counterArray is a closure in which a cell is filled if its counter is needed or more.
type counterArray struct {
	counters                 []uint8
	left, top, width, height int
	needed                   uint8
	filled                   int64
}

func growDense(j *job.Job) (store.Cells, error) {
	b := hull.BoxOf(j.Seeds, j.Rule)
	if err := j.AffordBox(b.Width, b.Height, b.Width); err != nil {
		return nil, err
	}
	needed, width := j.Rule.Needed(), int(b.Width)
	counters := make([]uint8, b.Width*b.Height)
	a := &counterArray{counters, int(b.Left), int(b.Top), width, int(b.Height), needed, 0}
	var moves []int
	for _, move := range j.Rule.Moves() {
		moves = append(moves, move.Y*width+move.X)
	}
	stack := make([]int, 0, len(j.Seeds)+64)
	for _, seed := range j.Seeds {
		if at := a.index(seed); counters[at] == 0 {
			counters[at] = needed
			stack = append(stack, at)
		}
	}
	for {
		var done int64
		stack, done = attackFrom(stack, counters, moves, needed)
		a.filled += done
		if len(stack) == 0 {
			return a, nil
		}
		if err := j.Checkpoint(int64(len(counters)), a.Count); err != nil {
			return nil, err
		}
	}
}

// attackFrom takes cells off the stack until a checkpoint is due. Moves come in
// fours, and are unrolled in fours.
func attackFrom(stack []int, counters []uint8, moves []int, needed uint8) (rest []int, done int64) {
	attack := func(at int) {
		counters[at]++
		if counters[at] == needed {
			stack = append(stack, at)
		}
	}
	// Moves 2 and 3 of each four are the opposites of 0 and 1.
	a, b, c, d := moves[0], moves[1], 0, 0
	if len(moves) == 8 {
		c, d = moves[4], moves[5]
	}
	for ; len(stack) > 0 && done < cellsPerCheckpoint; done++ {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		attack(at + a)
		attack(at - a)
		attack(at + b)
		attack(at - b)
		if c != 0 {
			attack(at + c)
			attack(at - c)
			attack(at + d)
			attack(at - d)
		}
	}
	return stack, done
}

func (a *counterArray) index(p grid.Point) int { return (p.Y-a.top)*a.width + p.X - a.left }

func (a *counterArray) Count() int64 { return a.filled }

func (a *counterArray) Contains(p grid.Point) bool {
	return uint(p.X-a.left) < uint(a.width) && uint(p.Y-a.top) < uint(a.height) && a.counters[a.index(p)] >= a.needed
}

func (a *counterArray) Words(yield func(store.Word) bool) {
	for y := range a.height {
		row := a.counters[y*a.width:][:a.width]
		for x := 0; x < len(row); x += 64 {
			w := store.Word{X: a.left + x, Y: a.top + y}
			for i, count := range row[x:min(x+64, len(row))] {
				if count >= a.needed {
					w.Cells |= 1 << i
				}
			}
			if !yield(w) {
				return
			}
		}
	}
}
