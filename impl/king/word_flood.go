package king

import (
	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
)

// WordFlood builds a bit-packed board and gives it to [flood.Fill]. It always
// fills the king's whole region, however near the target is.
func WordFlood(p Problem) (bool, error) {
	if err := p.validateSearch(); err != nil {
		return false, err
	}
	safe, err := grid.NewBoard(p.N, p.N)
	if err != nil {
		return false, err
	}
	safe.SetAll()
	fromZero := func(square grid.Point) grid.Point { return square.Add(grid.Point{X: -1, Y: -1}) }
	queen := fromZero(p.Queen)
	words, stride := safe.Words(), safe.Stride()
	clear(words[queen.Y*stride:][:stride])
	for y := range p.N {
		row := words[y*stride:][:stride]
		attack := func(x int) {
			if word := uint(x >> 6); word < uint(len(row)) {
				row[word] &^= 1 << (x & 63)
			}
		}
		attack(queen.X)
		attack(queen.X + y - queen.Y)
		attack(queen.X - y + queen.Y)
	}
	region, err := flood.Fill(safe, fromZero(p.King), flood.Eight)
	return err == nil && region.Has(fromZero(p.Target)), err
}
