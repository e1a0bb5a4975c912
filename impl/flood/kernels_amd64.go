//go:build !purego

package flood

import "golang.org/x/sys/cpu"

var avx2 = func() *kernels {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasPOPCNT || !cpu.X86.HasBMI1 {
		return nil
	}
	return &kernels{packAVX2, unpackAVX2, relaxAVX2}
}()
