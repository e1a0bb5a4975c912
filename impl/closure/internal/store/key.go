package store

import (
	"iter"

	"example.com/gridlab/impl/grid"
)

// Key packs a cell into the size that a hash table handles fastest. Adding two keys adds
// the cells.
type Key int64

// KeyOf packs a cell whose coordinates fit in 32 bits.
func KeyOf(p grid.Point) Key { return Key(p.Y)<<32 + Key(p.X) }

// Point unpacks the cell.
func (k Key) Point() grid.Point { return grid.Point{X: int(int32(k)), Y: int((k + 1<<31) >> 32)} }

// ListOf returns the merged list of some cells.
func ListOf(cells iter.Seq[Key]) List {
	// Joining cells into words first leaves far less to sort.
	joined := map[Key]uint64{}
	for key := range cells {
		w := WordOf(key.Point())
		joined[KeyOf(grid.Point{X: w.X, Y: w.Y})] |= w.Cells
	}
	list := make(List, 0, len(joined))
	for key, cells := range joined {
		list = append(list, Word{X: key.Point().X, Y: key.Point().Y, Cells: cells})
	}
	return list.Merged()
}
