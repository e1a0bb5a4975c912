package proc

import (
	"cmp"
	"errors"
	"io"
	"os"
	"sync"

	"golang.org/x/sys/unix"
)

// CanPair reports whether programs can share a CPU or a [Relay], be watched, and be gated.
func CanPair() bool { return canPair() }

var canPair = sync.OnceValue(func() bool {
	from, to, err := os.Pipe()
	if err != nil {
		return false
	}
	defer closeAll([3]*os.File{from, to})
	g, err := newGate(from, to)
	if err == nil {
		g.close()
	}
	return err == nil && CurrentCPU() != nil
})

// gate reads a pipe that has room for a single write. It leaves each write in the pipe
// until the next Read, and so the writer waits for that.
type gate struct {
	pipe *os.File
	// copyOut and copyIn are a second pipe, through which a write is read and not taken.
	copyOut, copyIn *os.File
	// held is the length of the write that is still in the pipe.
	held int
}

func newGate(from, to *os.File) (*gate, error) {
	// O_DIRECT keeps small writes apart. Fd leaves the writer's end blocking.
	_, errApart := unix.FcntlInt(to.Fd(), unix.F_SETFL, unix.O_DIRECT)
	size, errSize := unix.FcntlInt(to.Fd(), unix.F_SETPIPE_SZ, 1)
	if err := cmp.Or(errApart, errSize); err != nil || size != os.Getpagesize() {
		return nil, cmp.Or(err, errors.ErrUnsupported)
	}
	copyOut, copyIn, err := os.Pipe()
	return &gate{pipe: from, copyOut: copyOut, copyIn: copyIn}, err
}

func (g *gate) close() { closeAll([3]*os.File{g.copyOut, g.copyIn}) }

// Read needs room for a whole page.
func (g *gate) Read(into []byte) (int, error) {
	if _, err := io.ReadFull(g.pipe, into[:g.held]); err != nil {
		return 0, err
	}
	raw, err := g.pipe.SyscallConn()
	if err != nil {
		return 0, err
	}
	var errCopy error
	err = raw.Read(func(pipe uintptr) (done bool) {
		n, err := unix.Tee(int(pipe), int(g.copyIn.Fd()), len(into), unix.SPLICE_F_NONBLOCK)
		g.held, errCopy = max(int(n), 0), err
		return !errors.Is(err, unix.EAGAIN)
	})
	if err != nil || g.held == 0 {
		return 0, cmp.Or(err, errCopy, io.EOF)
	}
	return io.ReadFull(g.copyOut, into[:g.held])
}
