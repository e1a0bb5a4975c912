//go:build !purego

package tile

import "golang.org/x/sys/cpu"

// AVX2 and AVX512 are the vector kernels of the knight rule, or nil if this CPU
// cannot run them.
var (
	AVX2   = ifSupported(cpu.X86.HasAVX2, advanceAVX2)
	AVX512 = ifSupported(cpu.X86.HasAVX2 && cpu.X86.HasAVX512F, advanceAVX512)
)

func ifSupported(supported bool, advance func(*Window, uint64) uint64) *Kernel {
	if !supported {
		return nil
	}
	return &Kernel{absorbAVX2, advance, owesAVX2, 28}
}
