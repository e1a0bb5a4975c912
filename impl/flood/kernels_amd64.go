//go:build !purego

package flood

import "golang.org/x/sys/cpu"

var avx2 = func() *kernels {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasPOPCNT {
		return nil
	}
	return &kernels{packAVX2, unpackAVX2, relaxAVX2}
}()
