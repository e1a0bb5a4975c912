//go:build peers

package flood

import (
	"testing"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/impl/grid"
)

func TestPeersAreRightOrDeclineOnALongSide(t *testing.T) {
	for _, size := range [][2]int{{65_535, 2}, {2, 65_535}, {65_536, 2}, {70_000, 2}, {2, 70_000}} {
		open, _ := grid.NewBoard(size[0], size[1])
		open.SetAll()
		instance, _ := solved(open)
		for _, c := range peerContenders() {
			op, err := c.Prepare(instance.Input)
			if err == nil {
				err = op.Run()
			}
			if err == nil {
				err = instance.Want.Check(op.Answer())
			}
			if tooLong := c.Name == "opencv" && max(size[0], size[1]) > 65_535; (err != nil) != tooLong || suite.Declined(err) != tooLong {
				t.Errorf("%s on %v: %v", c.Name, size, err)
			}
		}
	}
}
