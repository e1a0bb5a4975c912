//go:build linux || darwin

package guard

import (
	"os"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Words returns n zero words with a guard page just before them if atStart is true, and
// just after them otherwise.
func Words(t testing.TB, n int, atStart bool) []uint64 {
	t.Helper()
	page := os.Getpagesize()
	size := (8*n + page - 1) / page * page
	memory, err := unix.Mmap(-1, 0, size+2*page, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Munmap(memory) })
	usable := memory[page : page+size]
	if err := unix.Mprotect(usable, unix.PROT_READ|unix.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	if !atStart {
		usable = usable[size-8*n:]
	}
	return unsafe.Slice((*uint64)(unsafe.Pointer(&usable[0])), n)
}
