//go:build !amd64 || purego

package forest

// Without vectors, nothing calls the functions below.
var hasVectors = false

const noVectors = "forest: this build has no vector code"

func inheritAVX2([]int32, []int32, *uint64, int, int, int) (int, int) { panic(noVectors) }
func plantAVX2([]int32, []int32, *uint64, int, int, uint64) int       { panic(noVectors) }
