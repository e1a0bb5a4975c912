package table

import (
	"math"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
)

// Geomean returns the geometric mean of the changes in some rows' times in one column, with its
// interval. It is nil unless several have a time. It has no verdict, since the gate does not judge it.
func Geomean(rows []*Row, column string) *stats.Comparison {
	var changes []*stats.Comparison
	var rounds []map[records.Round]float64
	for _, row := range rows {
		m := row.Cell(column).Time()
		if m == nil || m.Change == nil || m.OnlyTests || m.Base.Center <= 0 || m.Center <= 0 {
			continue
		}
		changes = append(changes, m.Change)
		rounds = append(rounds, m.ratiosByRound())
	}
	if len(changes) < 2 {
		return nil
	}
	return new(stats.Geomean(changes, rounds))
}

// ratiosByRound has the logarithm of each round's ratio. It is empty if the samples are not paired.
func (m *Measure) ratiosByRound() map[records.Round]float64 {
	ratios := map[records.Round]float64{}
	first, second, paired := records.Pair(m.Base.Series, m.Series)
	for i, round := range records.SharedRounds(m.Base.Series, m.Series) {
		if paired && min(first[i], second[i]) > 0 {
			ratios[round] = math.Log(second[i] / first[i])
		}
	}
	return ratios
}
