//go:build !amd64 || purego

package pixels

// Without vectors, nothing calls the functions below.
var hasVectors = false

const noVectors = "pixels: this build has no vector code"

func packBytesAVX2([]uint64, []byte, *[32]byte)                       { panic(noVectors) }
func packQuadsAVX2([]uint64, []byte, uint32, uint32)                  { panic(noVectors) }
func packLightAVX2([]uint64, []byte)                                  { panic(noVectors) }
func paintBytesAVX2([]byte, []uint64, uint32)                         { panic(noVectors) }
func paintQuadsAVX2([]byte, []uint64, uint32)                         { panic(noVectors) }
func paintRunsAVX2([]int32, []int32, []uint64, []uint64, []int32) int { panic(noVectors) }
