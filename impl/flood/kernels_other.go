//go:build !amd64 || purego

package flood

var avx2 *kernels
