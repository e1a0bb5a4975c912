package closure

import (
	"context"
	"math"
	"slices"

	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/closure/internal/store"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/finite"
)

// Dense counts attackers in an array, with one byte for each cell of the hull's
// bounding box, or of a finite board. It takes any rule, and declines a box that exceeds the memory limit.
func Dense(ctx context.Context, seeds []grid.Point, opts Options) (*Set, error) {
	return runOn(ctx, seeds, opts, growDense, growDenseFinite)
}

// counterArray is a closure in which a cell is filled if its counter is needed or more.
type counterArray struct {
	counters                 []uint8
	left, top, width, height int
	needed                   uint8
	filled                   int64
}

func growDenseFinite(j *job.Job) (store.Cells, error) {
	b := j.Board
	if err := j.AffordBox(int64(b.Width), int64(b.Height), int64(b.Width)); err != nil {
		return nil, err
	}
	c := finite.NewCounters(b, j.Rule.Moves(), j.Rule.Threshold)
	for _, seed := range j.Seeds {
		c.Seed(seed)
	}
	for !c.Spread(cellsPerCheckpoint) {
		if err := j.Checkpoint(b.Cells(), func() int64 { return c.Filled }); err != nil {
			return nil, err
		}
	}
	return &counterArray{c.Cells, 0, 0, b.Width, b.Height, c.Needed, c.Filled}, nil
}

func growDense(j *job.Job) (store.Cells, error) { return growDenseUpTo(j, math.MaxInt64) }

// growDenseUpTo returns nil soon after the closure has passed most cells.
func growDenseUpTo(j *job.Job, most int64) (store.Cells, error) {
	b := j.Box()
	if err := j.AffordBox(b.Width, b.Height, b.Width); err != nil {
		return nil, err
	}
	a := &counterArray{make([]uint8, b.Width*b.Height), int(b.Left), int(b.Top), int(b.Width), int(b.Height), j.Rule.Needed(), 0}
	// A narrow stack is half the memory to allocate and to keep in the cache.
	if b.Fits(math.MaxInt32) {
		return fillArray[int32](j, a, most)
	}
	return fillArray[int](j, a, most)
}

func fillArray[Index int32 | int](j *job.Job, a *counterArray, most int64) (store.Cells, error) {
	var moves [8]int
	for i, move := range j.Rule.Moves() {
		moves[i] = move.Y*a.width + move.X
	}
	counters, needed, width, first := a.counters, a.needed, a.width, a.top*a.width+a.left
	stack, size := make([]Index, len(j.Seeds)+64), 0
	for _, seed := range j.Seeds {
		if at := seed.Y*width + seed.X - first; counters[at] == 0 {
			counters[at], stack[size] = needed, Index(at)
			size++
		}
	}
	for stack = stack[:size]; a.filled <= most; {
		var done int
		stack, done = attackFrom(slices.Grow(stack, 64), counters, &moves, needed, int(min(most-a.filled, cellsPerCheckpoint))+1)
		a.filled += int64(done)
		if len(stack) == 0 {
			return a, nil
		}
		if err := j.Checkpoint(int64(len(counters)), a.Count); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// attackFrom takes up to most cells off the stack, while that has room for a cell's attacks. A
// loop without calls keeps its values in registers. Moves come in fours, and are unrolled in fours.
func attackFrom[Index int32 | int](stack []Index, counters []uint8, moves *[8]int, needed uint8, most int) (rest []Index, done int) {
	size := len(stack)
	stack = stack[:cap(stack)]
	attack := func(at int) {
		count := counters[at] + 1
		counters[at] = count
		if count == needed {
			stack[size] = Index(at)
			size++
		}
	}
	for ; size > 0 && size+8 <= len(stack) && done < most; done++ {
		size--
		at := int(stack[size])
		attack(at + moves[0])
		attack(at + moves[2])
		attack(at + moves[1])
		attack(at + moves[3])
		if moves[4] != 0 {
			attack(at + moves[4])
			attack(at + moves[6])
			attack(at + moves[5])
			attack(at + moves[7])
		}
	}
	return stack[:size], done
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
