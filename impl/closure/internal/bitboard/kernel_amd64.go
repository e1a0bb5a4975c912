//go:build !purego

package bitboard

import "golang.org/x/sys/cpu"

// AVX2 is the vector kernel, or nil if this CPU cannot run it.
var AVX2 = func() Kernel {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasPOPCNT {
		return nil
	}
	return relaxWordsAVX2
}()
