package gridfile

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/gridlab/bench/internal/sys/textio"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
)

// MaxSeeds is the largest number of seeds in a file.
const MaxSeeds = 20_000_000

// Seeds is the content of a point list or an RLE file.
type Seeds struct {
	Points []grid.Point // in the file's order, with any repeats
	Notes  []string     // what the user should know about how it was read
}

// note adds a note, unless there are plenty already.
func (s *Seeds) note(text error) {
	const most = 5
	if len(s.Notes) < most {
		s.Notes = append(s.Notes, text.Error())
	}
}

// ReadSeeds reads a point list or RLE, which it tells apart by content. The seeds must be on the
// board of opts. If an RLE file names another rule or board, that is noted and ignored.
func ReadSeeds(r *textio.Reader, opts closure.Options) (Seeds, error) {
	opts.Rule = cmp.Or(opts.Rule, closure.Knight())
	list, rle := &pointList{r: r, board: opts.Board}, &rleFile{r: r, rule: opts.Rule, board: opts.Board}
	isRLE := hasEnding(r, ".rle")
	// next moves to the start of the next line that is no comment, or returns "".
	next := func() string {
		for r.Next() {
			if !textio.IsComment(r.Line()) {
				r.Back()
				return textio.Head(r.Line())
			}
			rle.place.read(r)
			isRLE = isRLE || strings.HasPrefix(r.Line(), "#CXRLE")
		}
		return ""
	}
	first := next()
	if point := matchLabelled(first); point != nil && !isRLE {
		// "x=1, y=2" is an RLE header if runs follow it, and otherwise a point.
		line := r.Number()
		r.Next()
		second := next()
		isRLE = isRLE || strings.ContainsAny(textio.WithoutComment(second), "bo$!A") || strings.Trim(second, "0123456789.") == "" && second != ""
		if err := list.add(point[1], point[2], nil); err != nil && !isRLE {
			return Seeds{}, r.ErrorAt(line, "%w", err)
		}
	} else if rleHeader().MatchString(first) || rleRuns().MatchString(first) && first != "A" {
		isRLE = true
	}
	if isRLE {
		return rle.read()
	}
	return list.read()
}

func checkOnBoard(seed grid.Point, b closure.Board) error {
	if b != (closure.Board{}) && (min(seed.X, seed.Y) < 0 || seed.X >= b.Width || seed.Y >= b.Height) {
		return fmt.Errorf("the seed %v is off the %d×%d board, whose cells count from (0,0)", seed, b.Width, b.Height)
	}
	return nil
}

// hasEnding reports whether a file's name has an ending, with or without .gz after it.
func hasEnding(r *textio.Reader, ending string) bool {
	return strings.HasSuffix(strings.TrimSuffix(strings.ToLower(r.Name()), ".gz"), ending)
}

// ReadDistinctSeeds is ReadSeeds for a file that must have a seed. A repeated seed
// counts once, with a note.
func ReadDistinctSeeds(r *textio.Reader, opts closure.Options) (Seeds, error) {
	s, err := ReadSeeds(r, opts)
	if err != nil {
		return s, err
	}
	if len(s.Points) == 0 {
		return s, r.Errorf("there are no seeds")
	}
	distinct, repeat := Distinct(s.Points)
	if len(distinct) < len(s.Points) {
		s.Notes = append(s.Notes, fmt.Sprintf("%s: a repeated seed counts once: %v is the first repeat of %d",
			r.Name(), repeat, len(s.Points)-len(distinct)))
	}
	s.Points = distinct
	return s, nil
}

// Distinct drops the later appearances of each point, in place. If there are any, repeat
// is the first.
func Distinct(points []grid.Point) (distinct []grid.Point, repeat grid.Point) {
	// One entry for 64 cells keeps the map small for the solid shapes that are common.
	seen := map[grid.Point]uint64{}
	distinct = points[:0]
	for i, p := range points {
		word, bit := grid.Point{X: p.X >> 6, Y: p.Y}, uint64(1)<<(p.X&63)
		switch {
		case seen[word]&bit == 0:
			seen[word] |= bit
			distinct = append(distinct, p)
		case len(distinct) == i:
			repeat = p
		}
	}
	return distinct, repeat
}
