//go:build !purego

package closure

import "golang.org/x/sys/cpu"

var vectorRowKernel = func() rowKernel {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasPOPCNT {
		return nil
	}
	return relaxWordsAVX2
}()
