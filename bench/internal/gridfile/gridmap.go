package gridfile

import (
	"strings"
	"unicode/utf8"

	"example.com/gridlab/bench/internal/sys/textio"
	"example.com/gridlab/impl/grid"
)

// IsMap reports whether the file begins as a Moving AI map does, and reads nothing
// that ReadMap or ReadSeeds would need.
func IsMap(r *textio.Reader) bool {
	if hasEnding(r, ".map") {
		return true
	}
	if !r.Next() {
		return false
	}
	r.Back()
	fields := strings.Fields(textio.Head(r.Line()))
	return len(fields) == 2 && strings.EqualFold(fields[0], "type")
}

// terrain is 1 for the open cells of a map, 2 for the blocked ones, and otherwise 0.
var terrain = [256]uint8{'.': 1, 'G': 1, 'S': 1, '@': 2, 'O': 2, 'T': 2, 'W': 2}

// ReadMap reads a Moving AI map of type octile. The open cells are set.
func ReadMap(r *textio.Reader) (*grid.Board, error) {
	width, height, err := readMapHeader(r)
	if err != nil {
		return nil, err
	}
	// The board grows with the rows that are really there, whatever the header says.
	var words []uint64
	for y := range height {
		if !r.Next() {
			return nil, r.Errorf("the map ends after %d of its %d rows", y, height)
		}
		row := r.Line()
		for x := 0; x < len(row); x += 64 {
			var word uint64
			for i, cell := range []byte(row[x:min(x+64, len(row))]) {
				if terrain[cell] == 0 {
					symbol, _ := utf8.DecodeRuneInString(row[x+i:])
					return nil, r.Errorf("unknown terrain %q at x=%d; . G S are open and @ O T W are blocked", symbol, x+i)
				}
				word |= uint64(terrain[cell]&1) << (i & 63)
			}
			words = append(words, word)
		}
		if len(row) != width {
			return nil, r.Errorf("row y=%d has %d cells, but the width is %d", y, len(row), width)
		}
	}
	if r.Next() || r.Err() != nil {
		return nil, r.Errorf("the map goes on after the %d rows of its height", height)
	}
	board, err := grid.NewBoard(width, height)
	if err == nil {
		copy(board.Words(), words)
	}
	return board, err
}

func readMapHeader(r *textio.Reader) (width, height int, err error) {
	sizes := map[string]int{}
	for r.Next() {
		fields := strings.Fields(textio.Head(textio.WithoutComment(r.Line())))
		if len(fields) == 0 {
			continue
		}
		switch key := strings.ToLower(fields[0]); {
		case key == "map" && len(fields) == 1:
			width, height = sizes["width"], sizes["height"]
			if width == 0 || height == 0 {
				return 0, 0, r.Errorf("the header needs a height and a width before the line \"map\"")
			}
			return width, height, nil
		case key == "type" && len(fields) == 2:
			if !strings.EqualFold(fields[1], "octile") {
				return 0, 0, r.Errorf("the map's type is %s; only \"octile\" can be read", textio.Quote(fields[1]))
			}
		case (key == "width" || key == "height") && len(fields) == 2 && sizes[key] == 0:
			size, err := textio.ParseInteger(fields[1])
			if err != nil {
				return 0, 0, r.Errorf("the %s: %w", key, err)
			}
			if size < 1 {
				return 0, 0, r.Errorf("the %s is %d; it must be at least 1", key, size)
			}
			// A board counts each side as at least 64.
			if size > int64(grid.MaxCells/max(sizes["width"], sizes["height"], 64)) {
				return 0, 0, r.Errorf("a %s of %d makes the map larger than the limit of %d cells", key, size, grid.MaxCells)
			}
			sizes[key] = int(size)
		default:
			return 0, 0, r.Errorf("unexpected %s in a map's header, which has type, height, width and map, once each", textio.Quote(r.Line()))
		}
	}
	return 0, 0, r.Errorf("the file ends before the line \"map\"")
}
