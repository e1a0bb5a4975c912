package gridfile

import (
	"fmt"
	"path/filepath"
	"regexp"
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

var (
	rleHeader = regexp.MustCompile(`^(?i)x\s*=\s*-?\d+\s*(,|$)`)
	rleRuns   = regexp.MustCompile(`^[\d\s.]*[boA$!][\d\s.boA$]*(!|$)`)
)

// ReadSeeds reads a point list or RLE, which it tells apart by content. If an RLE
// file names a rule other than the given one, that is noted and ignored.
func ReadSeeds(r *textio.Reader, rule closure.Rule) (Seeds, error) {
	isRLE := strings.EqualFold(filepath.Ext(r.Name()), ".rle")
	var origin grid.Point
	for r.Next() {
		if !textio.IsComment(r.Line()) {
			isRLE = isRLE || rleHeader.MatchString(r.Line()) || rleRuns.MatchString(r.Line()) && r.Line() != "A"
			r.Back()
			break
		}
		if strings.HasPrefix(r.Line(), "#CXRLE") {
			var err error
			if origin, err = rlePosition(r.Line(), origin); err != nil {
				return Seeds{}, r.Errorf("%w", err)
			}
			isRLE = true
		}
	}
	if isRLE {
		return readRLE(r, origin, rule)
	}
	return readPoints(r)
}

// ReadDistinctSeeds is ReadSeeds for a file that must have a seed. A repeated seed
// counts once, with a note.
func ReadDistinctSeeds(r *textio.Reader, rule closure.Rule) (Seeds, error) {
	s, err := ReadSeeds(r, rule)
	if err != nil {
		return s, err
	}
	if len(s.Points) == 0 {
		return s, r.Errorf("there are no seeds")
	}
	var repeats []grid.Point
	s.Points, repeats = SplitRepeats(s.Points)
	if len(repeats) > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("%s: a repeated seed counts once: %v is the first repeat of %d",
			r.Name(), repeats[0], len(repeats)))
	}
	return s, nil
}

// SplitRepeats separates the first appearance of each point from the later ones.
func SplitRepeats(points []grid.Point) (distinct, repeats []grid.Point) {
	// One entry for 64 cells keeps the map small for the solid shapes that are common.
	seen := map[grid.Point]uint64{}
	distinct = make([]grid.Point, 0, len(points))
	for _, p := range points {
		word, bit := grid.Point{X: p.X >> 6, Y: p.Y}, uint64(1)<<(p.X&63)
		if seen[word]&bit != 0 {
			repeats = append(repeats, p)
		} else {
			seen[word] |= bit
			distinct = append(distinct, p)
		}
	}
	return distinct, repeats
}
