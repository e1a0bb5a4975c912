//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// AVX2 is the vector kernels, or nil if this CPU cannot run them.
var AVX2 = func() *Set {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasPOPCNT || !cpu.X86.HasBMI1 {
		return nil
	}
	return &Set{packAVX2, unpackAVX2, relaxAVX2}
}()
