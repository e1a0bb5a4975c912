//go:build !amd64 || purego

package tile

// AVX2 and AVX512 are nil, since this build has no vector kernels.
var (
	AVX2   *Kernel
	AVX512 *Kernel
)
