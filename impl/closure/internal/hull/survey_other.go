//go:build !amd64 || purego

package hull

import "example.com/gridlab/impl/grid"

func surveyByVector([]grid.Point) (o Outline, ok bool) { return o, false }
