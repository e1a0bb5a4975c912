package king

// SliceBFS is breadth-first search with one byte a square. It stops as soon as it has
// finished the level, the squares at one distance from the king, that holds the target.
func SliceBFS(p Problem) (bool, error) {
	if err := p.validateSearch(); err != nil {
		return false, err
	}
	rows := layout{p, p.N + 2}
	closed, target := make([]bool, rows.pitch*rows.pitch), rows.index(p.Target)
	for at := range rows.forbidden {
		closed[at] = true
	}
	closed[rows.index(p.King)] = true
	level, next := rows.firstLevels()
	for len(level) > 0 && !closed[target] {
		level, next = expandBytes(closed, rows.pitch, level, next[:0]), level
	}
	return closed[target], nil
}

func expandBytes(closed []bool, pitch int, level, next []int32) []int32 {
	visit := func(at int) {
		if !closed[at] {
			closed[at] = true
			next = append(next, int32(at))
		}
	}
	for _, square := range level {
		at := int(square)
		visit(at - pitch - 1)
		visit(at - pitch)
		visit(at - pitch + 1)
		visit(at - 1)
		visit(at + 1)
		visit(at + pitch - 1)
		visit(at + pitch)
		visit(at + pitch + 1)
	}
	return next
}
