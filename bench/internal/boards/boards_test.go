package boards

import (
	"testing"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/impl/grid"
)

func TestRegionSizes(t *testing.T) {
	// The maze and the spiral join all 500×500 junctions in a tree.
	want := map[string]int64{"queen": 995_006, "maze": 499_999, "spiral": 499_999}
	largest := Solver(func(open *grid.Board) (suite.Instance, error) {
		region, _, err := LargestRegion(open)
		return suite.Instance{Want: Summary(region)}, err
	})
	for _, c := range largest.Cases(1000) {
		instance, err := c.Build()
		if err != nil {
			t.Fatal(err)
		}
		if count, known := want[c.Name]; known && instance.Want.Count != count || instance.Want.Count < 400_000 {
			t.Errorf("%s has %d cells", c.Name, instance.Want.Count)
		}
	}
}
