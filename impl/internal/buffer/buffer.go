// Package buffer reuses slices.
package buffer

// Sized returns n elements of any value, in old's memory if that is large enough.
func Sized[T any](old []T, n int) []T {
	if cap(old) < n {
		return make([]T, n)
	}
	return old[:n]
}

// Zeroed is [Sized] with every element zero.
func Zeroed[T any](old []T, n int) []T {
	clear(old[:min(cap(old), n)])
	return Sized(old, n)
}
