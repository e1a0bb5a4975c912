package proc

import (
	"runtime"
	"testing"
)

func TestOwnPeakTellsDataFromTheProgram(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells them apart")
	}
	const size = 64 << 20
	data := make([]byte, size)
	for i := 0; i < size; i += 4096 {
		data[i] = 1
	}
	if peak, files := OwnPeak(); files <= 0 || peak-files < size {
		t.Errorf("a peak of %d bytes, of which %d are files", peak, files)
	}
	runtime.KeepAlive(data)
}
