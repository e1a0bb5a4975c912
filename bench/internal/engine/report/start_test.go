package report

import (
	"testing"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/table"
)

func TestAStartUpIsBlamedOnlyIfItsRowIsShown(t *testing.T) {
	blamed := &records.File{Run: records.Run{StartUps: []records.Blame{{Package: "m", Blamed: "m/table", Old: 0.05, New: 0.052}}}}
	d := Diff{Diff: &table.Diff{Columns: []table.Column{{Name: "old"}, {Name: "new", File: blamed}}}}
	shown := []entry{{Row: &table.Row{Package: "m", Name: records.StartUp}}}
	if without, with := d.startUps(nil), d.startUps(shown); len(without) != 0 || len(with) != 1 {
		t.Error(without, with)
	}
}
