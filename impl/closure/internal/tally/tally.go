// Package tally counts attackers in a hash table of its own. One probe both raises a
// counter and reads it, where Go's map needs two.
package tally

import (
	"math/bits"

	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/closure/internal/store"
	"example.com/gridlab/impl/grid"
)

// Table is a closure in which a cell is filled if its counter is needed or more. A slot is
// free while its counter is 0.
type Table struct {
	keys     []store.Key
	counters []uint8
	used     int
	needed   uint8
	filled   int64
}

const (
	slotBytes          = 9
	cellsPerCheckpoint = 1 << 12
)

// Grow returns the job's closure, or nil as soon as that has more than most cells.
func Grow(j *job.Job, most int64) (store.Cells, error) {
	var moves []store.Key
	for _, move := range j.Rule.Moves() {
		moves = append(moves, store.KeyOf(move))
	}
	t := &Table{needed: j.Rule.Needed()}
	// Seeds that lie apart each bring the cells that they attack.
	if err := t.reserve(j, len(j.Seeds), len(j.Seeds)*len(moves)); err != nil {
		return nil, err
	}
	stack := make([]store.Key, 0, len(j.Seeds))
	for _, seed := range j.Seeds {
		if key := store.KeyOf(seed); t.raise(key, t.needed) {
			stack = append(stack, key)
		}
	}
	for len(stack) > 0 && t.filled <= most {
		cell := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if !t.hasRoom(len(moves)) {
			if err := t.reserve(j, t.used, t.used); err != nil {
				return nil, err
			}
		}
		for _, move := range moves {
			if t.raise(cell+move, 1) {
				stack = append(stack, cell+move)
			}
		}
		t.filled++
		if t.filled%cellsPerCheckpoint == 0 {
			if err := j.Checkpoint(0, t.Count); err != nil {
				return nil, err
			}
		}
	}
	if len(stack) > 0 {
		return nil, nil
	}
	return t, nil
}

func (t *Table) hasRoom(more int) bool { return 4*(t.used+more) <= 3*len(t.keys) }

// reserve makes room for so many more cells, and for spare ones if the job can afford them.
func (t *Table) reserve(j *job.Job, more, spare int) error {
	const least = 32
	size := max(2*(int64(t.used)+int64(more)), min(2*(int64(t.used)+int64(spare)), j.MaxAllocation()/slotBytes/2), least)
	if err := j.Afford((size + int64(len(t.keys))) * slotBytes); err != nil {
		return err
	}
	old := *t
	t.keys, t.counters, t.used = make([]store.Key, size), make([]uint8, size), 0
	for i, count := range old.counters {
		if count > 0 {
			t.raise(old.keys[i], count)
		}
	}
	return nil
}

// find returns the slot that holds key, or the free one where it belongs.
func (t *Table) find(key store.Key) int {
	high, low := bits.Mul64(uint64(key)^0xa0761d6478bd642f, 0x9e3779b97f4a7c15)
	first, _ := bits.Mul64((high^low)*0xe7037ed1a0b428db, uint64(len(t.keys)))
	for i := int(first); ; i++ {
		if i == len(t.keys) {
			i = 0
		}
		if t.counters[i] == 0 || t.keys[i] == key {
			return i
		}
	}
}

// raise reports whether the cell has just been filled.
func (t *Table) raise(key store.Key, by uint8) bool {
	i := t.find(key)
	count := t.counters[i]
	if count == 0 {
		t.keys[i] = key
		t.used++
	}
	t.counters[i] = min(count+by, t.needed)
	return count < t.needed && count+by >= t.needed
}

// Count implements [store.Cells].
func (t *Table) Count() int64 { return t.filled }

// Contains implements [store.Cells].
func (t *Table) Contains(p grid.Point) bool {
	return store.KeyOf(p).Point() == p && t.counters[t.find(store.KeyOf(p))] >= t.needed
}

// Words implements [store.Cells].
func (t *Table) Words(yield func(store.Word) bool) {
	store.ListOf(func(yield func(store.Key) bool) {
		for i, count := range t.counters {
			if count >= t.needed && !yield(t.keys[i]) {
				return
			}
		}
	}).Words(yield)
}
