package grid

import (
	"errors"
	"fmt"
	"iter"
	"math/bits"
	"slices"

	"example.com/gridlab/impl/internal/errkind"
	"example.com/gridlab/impl/internal/popcount"
)

// MaxCells is the largest area of a [Board]. Each side is counted as at least 64,
// since rows hold whole words.
const MaxCells = 1 << 30

// The errors of [NewBoard] wrap one of these.
var (
	// ErrNegativeSize means that the width or the height is negative.
	ErrNegativeSize = errors.New("a side of the board is negative")
	// ErrTooLarge means that the area exceeds [MaxCells].
	ErrTooLarge = errors.New("the board is too large")
)

// Board is a rectangle of cells, one bit each. The zero value is the empty board,
// which has no cells, and every method treats a nil *Board as that.
type Board struct {
	width, height int
	words         []uint64
}

// NewBoard returns a board with every cell clear. It fails if a side is
// negative or the area exceeds [MaxCells].
func NewBoard(width, height int) (*Board, error) {
	if width < 0 || height < 0 {
		return nil, errkind.New(ErrNegativeSize, fmt.Sprintf("a board cannot be %d×%d", width, height))
	}
	if max(width, 64) > MaxCells/max(height, 64) {
		return nil, errkind.New(ErrTooLarge, fmt.Sprintf("a %d×%d board exceeds the limit of %d cells", width, height, MaxCells))
	}
	return &Board{width, height, make([]uint64, (width+63)/64*height)}, nil
}

// Blank returns a board of the same size with every cell clear.
func (b *Board) Blank() *Board {
	return &Board{b.Width(), b.Height(), make([]uint64, len(b.Words()))}
}

// Width returns the number of columns.
func (b *Board) Width() int {
	if b == nil {
		return 0
	}
	return b.width
}

// Height returns the number of rows.
func (b *Board) Height() int {
	if b == nil {
		return 0
	}
	return b.height
}

// Stride returns the number of words in a row.
func (b *Board) Stride() int { return (b.Width() + 63) >> 6 }

// Words returns the board's own storage: cell (x,y) is bit x%64 of word
// y*Stride()+x/64. The bits past the width start clear, and are ignored if a caller sets them.
func (b *Board) Words() []uint64 {
	if b == nil {
		return nil
	}
	return b.words
}

// Inside reports whether p is on the board.
func (b *Board) Inside(p Point) bool {
	return b != nil && uint(p.X) < uint(b.width) && uint(p.Y) < uint(b.height)
}

// Has reports whether p is on the board and set.
func (b *Board) Has(p Point) bool {
	return b.Inside(p) && *b.word(p)>>(p.X&63)&1 != 0
}

// Set sets p. A point off the board is ignored.
func (b *Board) Set(p Point) {
	if b.Inside(p) {
		*b.word(p) |= 1 << (p.X & 63)
	}
}

// Clear clears p. A point off the board is ignored.
func (b *Board) Clear(p Point) {
	if b.Inside(p) {
		*b.word(p) &^= 1 << (p.X & 63)
	}
}

func (b *Board) word(p Point) *uint64 { return &b.words[p.Y*b.Stride()+p.X>>6] }

// lastWord returns the bits of a row's last word that are on the board.
func (b *Board) lastWord() uint64 { return ^uint64(0) >> (-b.Width() & 63) }

// Tidied returns a board with the same cells and no bit set past the width, for code that
// reads [Board.Words]. That is b itself, unless a caller has set such a bit.
func (b *Board) Tidied() *Board {
	words, stride, padding := b.Words(), b.Stride(), ^b.lastWord()
	for last := stride - 1; padding != 0 && last < len(words); last += stride {
		if words[last]&padding != 0 {
			return b.Clone()
		}
	}
	return b
}

// clearPadding clears the bits past the width.
func (b *Board) clearPadding() {
	words, stride, kept := b.Words(), b.Stride(), b.lastWord()
	for last := stride - 1; b.Width()&63 != 0 && last < len(words); last += stride {
		words[last] &= kept
	}
}

func (b *Board) row(y int) []uint64 { return b.words[y*b.Stride():][:b.Stride()] }

// SetAll sets every cell.
func (b *Board) SetAll() {
	if b == nil || len(b.words) == 0 {
		return
	}
	stride := b.Stride()
	for i := range stride {
		b.words[i] = ^uint64(0)
	}
	b.words[stride-1] >>= -b.width & 63
	for done := stride; done < len(b.words); done *= 2 {
		copy(b.words[done:], b.words[:done])
	}
}

// Count returns the number of set cells.
func (b *Board) Count() int { return int(popcount.Of(b.Tidied().Words())) }

// Equal reports whether both boards have the same size and the same cells set.
func (b *Board) Equal(other *Board) bool {
	return b.Width() == other.Width() && b.Height() == other.Height() && slices.Equal(b.Tidied().Words(), other.Tidied().Words())
}

// All yields the set cells in reading order: by increasing Y, then X.
func (b *Board) All() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		if b == nil {
			return
		}
		stride := b.Stride()
		for y := range b.height {
			for i, word := range b.words[y*stride:][:stride] {
				for ; word != 0; word &= word - 1 {
					if x := i<<6 + bits.TrailingZeros64(word); x < b.width && !yield(Point{x, y}) {
						return
					}
				}
			}
		}
	}
}
