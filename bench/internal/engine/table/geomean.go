package table

import (
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
)

// Geomean returns the geometric mean of the changes in some rows' times in one column, with its
// interval. It is nil unless several have a time. It has no verdict, since the gate does not judge it.
func Geomean(rows []*Row, column string) *stats.Comparison {
	var changes []*stats.Comparison
	var rounds []map[records.Round]stats.Round
	for _, row := range rows {
		m := row.Cell(column).Time()
		if m == nil || m.Change == nil || m.OnlyTests || m.Base.Center <= 0 || m.Center <= 0 {
			continue
		}
		changes = append(changes, m.Change)
		rounds = append(rounds, m.usableRounds())
	}
	if len(changes) < 2 {
		return nil
	}
	return new(stats.Geomean(changes, rounds))
}

// usableRounds has the paired rounds that give a ratio.
func (m *Measure) usableRounds() map[records.Round]stats.Round {
	usable := map[records.Round]stats.Round{}
	keys, rounds := m.roundsBeside(m.Base)
	for i, r := range rounds {
		if min(r.First, r.Second) > 0 {
			usable[keys[i]] = r
		}
	}
	return usable
}
