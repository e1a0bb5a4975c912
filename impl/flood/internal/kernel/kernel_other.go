//go:build !amd64 || purego

package kernel

// AVX2 is nil, since this build has no vector kernels.
var AVX2 *Set
