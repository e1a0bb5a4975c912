package closure

import (
	"context"

	"example.com/gridlab/impl/grid"
)

// HashMap counts the attackers of each cell in a map. It takes any rule and any
// seeds, and spends some tens of bytes on each filled or attacked cell.
func HashMap(ctx context.Context, seeds []grid.Point, opts Options) (*Set, error) {
	return run(ctx, seeds, opts, growHashMap)
}

const (
	// cellsPerCheckpoint is how many cells the plain contenders fill between checkpoints.
	cellsPerCheckpoint = 1 << 14
	mapEntryBytes      = 32
)

// cellKey packs a cell into the key size that Go's map handles fastest. Adding
// two keys adds the cells.
type cellKey int64

func keyOf(p grid.Point) cellKey { return cellKey(p.Y)<<32 + cellKey(p.X) }

func (k cellKey) point() grid.Point { return grid.Point{X: int(int32(k)), Y: int((k + 1<<31) >> 32)} }

// counterMap is a closure in which a cell is filled if its counter is needed or more.
type counterMap struct {
	counters map[cellKey]uint8
	needed   uint8
	filled   int64
}

func growHashMap(j *job) (storage, error) {
	var moves []cellKey
	for _, move := range j.Rule.Moves() {
		moves = append(moves, keyOf(move))
	}
	if err := j.afford(int64(len(j.seeds)) * mapEntryBytes); err != nil {
		return nil, err
	}
	needed := j.Rule.needed()
	// Each seed brings the cells that it attacks.
	expected := min(int64(len(j.seeds)*(len(moves)+1)), j.MemoryLimit/mapEntryBytes)
	counters := make(map[cellKey]uint8, expected)
	m := &counterMap{counters: counters, needed: needed}
	stack := make([]cellKey, 0, len(j.seeds))
	for _, seed := range j.seeds {
		if key := keyOf(seed); counters[key] == 0 {
			counters[key] = needed
			stack = append(stack, key)
		}
	}
	for len(stack) > 0 {
		cell := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, move := range moves {
			count := counters[cell+move]
			if count >= needed {
				continue
			}
			counters[cell+move] = count + 1
			if count+1 == needed {
				stack = append(stack, cell+move)
			}
		}
		if m.filled++; m.filled%cellsPerCheckpoint == 0 {
			if err := j.checkpoint(int64(len(counters))*mapEntryBytes, m.count); err != nil {
				return nil, err
			}
		}
	}
	return m, nil
}

func (m *counterMap) count() int64 { return m.filled }

func (m *counterMap) contains(p grid.Point) bool {
	return keyOf(p).point() == p && m.counters[keyOf(p)] >= m.needed
}

func (m *counterMap) words(yield func(word) bool) {
	// Joining cells into words first leaves far less to sort.
	joined := map[cellKey]uint64{}
	for key, count := range m.counters {
		if count >= m.needed {
			w := wordOf(key.point())
			joined[keyOf(grid.Point{X: w.x, Y: w.y})] |= w.cells
		}
	}
	list := make(wordList, 0, len(joined))
	for key, cells := range joined {
		list = append(list, word{key.point().X, key.point().Y, cells})
	}
	list.merged().words(yield)
}
