//go:build !amd64 || purego

package closure

var vectorRowKernel rowKernel
