package tiling

import "math/bits"

// tileKey is a tile's column and row among the tiles.
type tileKey struct{ x, y int32 }

// order ranks tiles in reading order.
func (k tileKey) order() int64 { return int64(k.y)<<32 + int64(k.x) }

// slot is a tile's entry in the table. While the tile sleeps it has no node, and
// its cells are listed in few, each as 64y+x within the window.
type slot struct {
	key  tileKey
	node *node
	few  [3]uint16
	held uint8
	used bool
}

const slotBytes = 24

// tileTable is a hash table with linear probing. Scattered seeds spend their time
// here, and a slot that is changed in place saves the second lookup of a map. Where
// seeds are dense, their tiles are in a plain array instead.
type tileTable struct {
	// array holds the tiles from (0,0), in rows of across.
	array        []slot
	across, down uint32
	slots        []slot // the length is a power of two
	used         int    // of those
}

func (t *tileTable) makeArray(across, down int64) {
	t.array, t.across, t.down = make([]slot, across*down), uint32(across), uint32(down)
}

func (t *tileTable) isInArray(key tileKey) bool {
	return uint32(key.x) < t.across && uint32(key.y) < t.down
}

// all yields the slots that are used.
func (t *tileTable) all(yield func(*slot) bool) {
	for _, slots := range [...][]slot{t.array, t.slots} {
		for i := range slots {
			if slots[i].used && !yield(&slots[i]) {
				return
			}
		}
	}
}

// find returns the slot that holds key, or the unused slot where it belongs.
func (t *tileTable) find(key tileKey) *slot {
	if t.isInArray(key) {
		return &t.array[uint32(key.y)*t.across+uint32(key.x)]
	}
	high, low := bits.Mul64(uint64(key.order())^0xa0761d6478bd642f, 0x9e3779b97f4a7c15)
	// Using the hash's top bits keeps the slots in order as the table grows.
	first, _ := bits.Mul64((high^low)*0xe7037ed1a0b428db, uint64(len(t.slots)))
	for i := first; ; i++ {
		if s := &t.slots[i&uint64(len(t.slots)-1)]; !s.used || s.key == key {
			return s
		}
	}
}

// claim returns the slot of key, and adds it if need be. That may move all slots.
func (t *tileTable) claim(key tileKey) *slot {
	s := t.find(key)
	if s.used {
		return s
	}
	if !t.isInArray(key) {
		t.used++
	}
	if 4*t.used > 3*len(t.slots) {
		t.grow()
		s = t.find(key)
	}
	s.key, s.used = key, true
	return s
}

// grownSize quadruples a small table, which saves most of the copying.
func (t *tileTable) grownSize() int {
	if len(t.slots) < 1<<11 {
		return max(4*len(t.slots), 32)
	}
	return 2 * len(t.slots)
}

func (t *tileTable) grow() {
	old := t.slots
	t.slots = make([]slot, t.grownSize())
	for _, s := range old {
		if s.used {
			*t.find(s.key) = s
		}
	}
}

// bytes includes the next table once it is nearly due, so that the memory limit
// is met before that is allocated.
func (t *tileTable) bytes() int64 {
	slots := len(t.slots)
	if 10*t.used > 7*slots {
		slots += t.grownSize()
	}
	return int64(slots+len(t.array)) * slotBytes
}
