package grid

import (
	"fmt"

	"example.com/gridlab/impl/internal/errkind"
	"example.com/gridlab/impl/internal/pixels"
)

// Bytes is a rectangle of one byte a cell. Cell (x,y) is Pix[y*Stride+x].
type Bytes struct {
	Pix                   []byte
	Width, Height, Stride int
}

// Validate fails with [ErrNegativeSize], or with [ErrSizeMismatch] if the rows overlap or
// reach past Pix.
func (b Bytes) Validate() error {
	switch {
	case b.Width < 0 || b.Height < 0:
		return errkind.New(ErrNegativeSize, fmt.Sprintf("bytes cannot be %d×%d", b.Width, b.Height))
	case b.Width == 0 || b.Height == 0:
	case b.Stride < b.Width:
		return errkind.New(ErrSizeMismatch, fmt.Sprintf("the stride %d is less than the width %d", b.Stride, b.Width))
	case len(b.Pix) < b.Width || b.Height-1 > (len(b.Pix)-b.Width)/b.Stride:
		return errkind.New(ErrSizeMismatch, fmt.Sprintf("%d bytes are too few for %d×%d cells with a stride of %d", len(b.Pix), b.Width, b.Height, b.Stride))
	}
	return nil
}

func (b Bytes) row(y int) []byte { return b.Pix[y*b.Stride:][:b.Width] }

// FromBytes returns a board whose set cells are the bytes from low to high, both included.
// It fails if [Bytes.Validate] or [NewBoard] does.
func FromBytes(cells Bytes, low, high byte) (*Board, error) {
	var set pixels.Set
	set.SetBetween(low, high)
	return fromSet(cells, &set)
}

func fromSet(cells Bytes, set *pixels.Set) (*Board, error) {
	if err := cells.Validate(); err != nil {
		return nil, err
	}
	return fromRows(cells.Width, cells.Height, func(words []uint64, y int) { pixels.PackBytes(words, cells.row(y), set) })
}

func fromRows(width, height int, pack func(words []uint64, y int)) (*Board, error) {
	b, err := NewBoard(width, height)
	for y := 0; err == nil && width > 0 && y < height; y++ {
		pack(b.row(y), y)
	}
	return b, err
}

// DrawBytes gives value to the byte of each set cell, and leaves the others as they are. It
// fails with [ErrSizeMismatch] unless cells has the board's size, or if [Bytes.Validate] does.
func (b *Board) DrawBytes(cells Bytes, value byte) error {
	if err := b.expectSize(cells.Width, cells.Height); err != nil {
		return err
	}
	err := cells.Validate()
	for y := 0; err == nil && cells.Width > 0 && y < cells.Height; y++ {
		pixels.PaintBytes(cells.row(y), b.row(y), value)
	}
	return err
}

func (b *Board) expectSize(width, height int) error {
	if width != b.Width() || height != b.Height() {
		return errkind.New(ErrSizeMismatch, fmt.Sprintf("a %d×%d board does not fit %d×%d cells", b.Width(), b.Height(), width, height))
	}
	return nil
}
