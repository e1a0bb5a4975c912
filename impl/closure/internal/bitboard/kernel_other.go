//go:build !amd64 || purego

package bitboard

// AVX2 is nil, since this build has no vector kernel.
var AVX2 Kernel
