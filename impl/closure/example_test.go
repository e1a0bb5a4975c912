package closure_test

import (
	"context"
	"fmt"
	"slices"

	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
)

func ExampleGrow() {
	seeds := []grid.Point{{X: 1, Y: 1}, {X: 3, Y: 1}, {X: 1, Y: 5}, {X: 4, Y: 4}}
	set, err := closure.Grow(context.Background(), seeds, closure.Options{})
	if err != nil {
		panic(err)
	}
	fmt.Println(set.Count(), set.Contains(grid.Point{X: 2, Y: 3}))
	fmt.Println(slices.Collect(set.All()))
	// Output:
	// 5 true
	// [(1,1) (3,1) (2,3) (4,4) (1,5)]
}

// In classic bootstrap percolation, a diagonal fills its square.
func ExampleRule() {
	diagonal := []grid.Point{{X: 0, Y: 0}, {X: 1, Y: 1}, {X: 2, Y: 2}}
	set, err := closure.Grow(context.Background(), diagonal, closure.Options{Rule: closure.Rule{P: 0, Q: 1, Threshold: 2}})
	if err != nil {
		panic(err)
	}
	fmt.Println(slices.Collect(set.Runs()))
	// Output: [{0 0 2} {1 0 2} {2 0 2}]
}
