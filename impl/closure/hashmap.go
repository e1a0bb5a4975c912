package closure

import (
	"context"

	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/closure/internal/store"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/finite"
)

// HashMap counts the attackers of each cell in a map. It takes any rule, board and
// seeds, and spends some tens of bytes on each filled or attacked cell.
func HashMap(ctx context.Context, seeds []grid.Point, opts Options) (*Set, error) {
	return runOn(ctx, seeds, opts, growHashMap, growHashMap)
}

const (
	// cellsPerCheckpoint is how many cells the plain contenders fill between checkpoints.
	cellsPerCheckpoint = 1 << 14
	mapEntryBytes      = 32
)

// counterMap is a closure in which a cell is filled if its counter is needed or more.
type counterMap struct {
	counters map[store.Key]uint8
	needed   uint8
	filled   int64
}

func growHashMap(j *job.Job) (store.Cells, error) {
	var moves []store.Key
	for _, move := range j.Rule.Moves() {
		moves = append(moves, store.KeyOf(move))
	}
	if err := j.Afford(int64(len(j.Seeds)) * mapEntryBytes); err != nil {
		return nil, err
	}
	needed := j.Rule.Needed()
	// Each seed brings the cells that it attacks.
	expected := min(int64(len(j.Seeds))*int64(len(moves)+1), j.MaxAllocation()/mapEntryBytes)
	counters := make(map[store.Key]uint8, expected)
	m := &counterMap{counters: counters, needed: needed}
	stack := make([]store.Key, 0, len(j.Seeds))
	for _, seed := range j.Seeds {
		if key := store.KeyOf(seed); counters[key] == 0 {
			counters[key] = needed
			stack = append(stack, key)
		}
	}
	for len(stack) > 0 {
		cell := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, move := range moves {
			target, exists := cell+move, true
			if j.Board.Width > 0 {
				target, exists = stepOn(j.Board, cell, move)
			}
			count := counters[target]
			if count >= needed || !exists {
				continue
			}
			counters[target] = count + 1
			if count+1 == needed {
				stack = append(stack, target)
			}
		}
		m.filled++
		if m.filled%cellsPerCheckpoint == 0 {
			if err := j.Checkpoint(int64(len(counters))*mapEntryBytes, m.Count); err != nil {
				return nil, err
			}
		}
	}
	return m, nil
}

func stepOn(b finite.Board, cell, move store.Key) (store.Key, bool) {
	p, exists := b.Step(cell.Point(), move.Point())
	return store.KeyOf(p), exists
}

func (m *counterMap) Count() int64 { return m.filled }

func (m *counterMap) Contains(p grid.Point) bool {
	return store.KeyOf(p).Point() == p && m.counters[store.KeyOf(p)] >= m.needed
}

func (m *counterMap) Words(yield func(store.Word) bool) {
	store.ListOf(func(yield func(store.Key) bool) {
		for key, count := range m.counters {
			if count >= m.needed && !yield(key) {
				return
			}
		}
	}).Words(yield)
}
