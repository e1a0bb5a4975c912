package seed

import "example.com/gridlab/impl/grid"

func Best(n int) ([]grid.Point, error) { return nil, nil }
