package flood

import "example.com/gridlab/impl/grid"

// FillHoles returns the set cells of shapes together with their holes: the clear cells from
// which no path of clear cells, with connectivity c, leads to the board's edge. It fails with
// [ErrNilBoard] or [ErrBadConnectivity].
func FillHoles(shapes *grid.Board, c Connectivity) (*grid.Board, error) {
	if err := validate(shapes, c); err != nil {
		return nil, err
	}
	background := shapes.Clone()
	background.Invert()
	var edge []grid.Point
	for i := range max(shapes.Width(), shapes.Height()) {
		for _, p := range [...]grid.Point{{X: i}, {Y: i}, {X: i, Y: shapes.Height() - 1}, {X: shapes.Width() - 1, Y: i}} {
			if background.Has(p) {
				edge = append(edge, p)
			}
		}
	}
	outside, err := new(Filler).Fill(background, c, edge...)
	outside.Cells.Invert()
	return outside.Cells, err
}
