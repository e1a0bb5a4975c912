//go:build !linux && !darwin

package guard

import "testing"

// Words returns n zero words. This system gets no guard page.
func Words(_ testing.TB, n int, _ bool) []uint64 { return make([]uint64, n) }
