package gridfile

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"example.com/gridlab/bench/internal/sys/textio"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
)

var (
	rleHeader = textio.Pattern(`^(?i)x\s*=\s*-?\d+\s*(,|$)`)
	rleSize   = textio.Pattern(`^(?i)x\s*=\s*([1-9]\d{0,8})\s*,\s*y\s*=\s*([1-9]\d{0,8})\b`)
	rleRuns   = textio.Pattern(`^[\d\s.]*[boA$!][\d\s.boA$]*(!|$)`)
	rleRule   = textio.Pattern(`(?i)\brule\s*=\s*(.+)`)
	// gollyBoard ends the rule of a box, which Golly calls a plane, or of a torus.
	gollyBoard = textio.Pattern(`(?i)\s*:([PT])([1-9]\d{0,8})(?:,([1-9]\d{0,8}))?$`)
	// Golly writes #CXRLE, and older programs #R or #P. "#R 23/3" is a rule.
	rlePosition = textio.Pattern(`^#(?:CXRLE.*\bPos\s*=\s*|[RP]\s*(?:[-+\d][^\s,/]*(?:[\s,]|$)))`)
)

// placing gathers the comment lines that say where a pattern's top left cell is.
type placing struct {
	origin grid.Point
	given  bool
	// err only counts if the file turns out to be RLE.
	err error
}

func (p *placing) read(r *textio.Reader) {
	line := textio.Head(r.Line())
	start := rlePosition().FindString(line)
	if start == "" || p.err != nil {
		return
	}
	what, numbers := "Pos=x,y", line[len(start):]
	if !strings.HasPrefix(start, "#CXRLE") {
		what, numbers = line[:len("#R")]+" x y", line[len("#R"):]
	}
	words := append(appendValues(nil, numbers), "", "")
	x, errX := parseCoordinate(words[0])
	y, errY := parseCoordinate(words[1])
	origin := grid.Point{X: x, Y: y}
	switch err := cmp.Or(errX, errY); {
	case err != nil:
		p.err = r.Errorf("in %s: %w", what, err)
	case p.given && origin != p.origin:
		p.err = r.Errorf("%s places the pattern at %v, but it was already placed at %v", what, origin, p.origin)
	}
	p.origin, p.given = origin, true
}

// rleFile is the state of reading RLE. Its runs are decoded twice, so that a file over the
// limit is refused before any memory is spent on its cells.
type rleFile struct {
	Seeds
	r     *textio.Reader
	rule  closure.Rule
	board closure.Board
	place placing
	// On a board, Golly counts from the middle, and centres a pattern that has no position.
	middle, unplaced grid.Point
	runs             strings.Builder
	// counter has decoded the runs so far. It is nil before the first.
	counter *rleDecoder
	ended   bool
}

func (f *rleFile) read() (Seeds, error) {
	r := f.r
	// It reads to the very end, where gzip has its checksum.
	for r.Next() {
		if err := cmp.Or(f.place.err, f.addLine(r.Line())); err != nil {
			return Seeds{}, err
		}
	}
	d := cmp.Or(f.counter, &rleDecoder{})
	if err := cmp.Or(r.Err(), f.place.err); err != nil {
		return Seeds{}, err
	}
	if d.counting {
		return Seeds{}, r.Errorf("the pattern ends with the count %d and nothing to repeat", d.count)
	}
	if !f.ended {
		f.note(r.Errorf("the pattern has no closing !, so it may be cut short"))
	}
	f.Points = make([]grid.Point, 0, d.cells)
	err := newRLEDecoder(f.origin(), func(p grid.Point) { f.Points = append(f.Points, p) }).readAll(f.runs.String())
	return f.Seeds, err
}

func (f *rleFile) addLine(line string) error {
	isHeader := rleHeader().MatchString(textio.Head(line))
	switch {
	case f.ended && isHeader:
		f.note(f.r.Errorf("only the first pattern is read, and another starts here"))
	case f.ended:
	case strings.HasPrefix(line, "#"):
		if f.counter != nil && rlePosition().MatchString(textio.Head(line)) {
			return f.r.Errorf("%s comes amid the runs; a pattern can be placed only once, before them", textio.Quote(line))
		}
		f.place.read(f.r)
	case isHeader && f.counter == nil:
		f.readHeader(line)
	case !textio.IsComment(line):
		if f.counter == nil {
			f.counter = newRLEDecoder(f.origin(), nil)
			f.counter.board = f.board
		}
		line, _, f.ended = strings.Cut(line, "!")
		f.runs.WriteString(line)
		if err := f.counter.readAll(line); err != nil {
			return f.r.Errorf("%w", err)
		}
	}
	return nil
}

func (f *rleFile) readHeader(line string) {
	at := rleRule().FindStringSubmatchIndex(textio.Head(line))
	if at == nil {
		return
	}
	rule := line[at[2]:]
	if match := gollyBoard().FindStringSubmatch(textio.Head(rule)); match != nil {
		rule = strings.TrimSuffix(rule, match[0])
		f.readBoard(closure.Board{Width: digits(match[2]), Height: digits(cmp.Or(match[3], match[2])), Wrap: strings.EqualFold(match[1], "T")}, textio.Head(line))
	}
	if !isGollyRule(rule, f.rule) {
		f.note(f.r.Errorf("the file's rule %s is ignored; its live cells are the seeds", textio.Quote(rule)))
	}
}

// readBoard takes the board that the header names.
func (f *rleFile) readBoard(b closure.Board, header string) {
	if b != f.board {
		f.note(f.r.Errorf("the file's board is ignored; grow takes it as --box %dx%d%s", b.Width, b.Height, map[bool]string{true: " --wrap"}[b.Wrap]))
		return
	}
	f.middle = grid.Point{X: b.Width / 2, Y: b.Height / 2}
	if size := rleSize().FindStringSubmatch(header); size != nil {
		if width, height := digits(size[1]), digits(size[2]); width <= b.Width && height <= b.Height {
			f.unplaced = f.middle.Add(grid.Point{X: -width / 2, Y: -height / 2})
		}
	}
}

// digits reads what a pattern has matched as a short number.
func digits(text string) int {
	value, _ := strconv.Atoi(text)
	return value
}

// origin returns the pattern's top left cell.
func (f *rleFile) origin() grid.Point {
	if f.place.given {
		return f.place.origin.Add(f.middle)
	}
	return f.unplaced
}

type rleDecoder struct {
	left, x, y int64
	count      int64
	counting   bool
	cells      int64
	board      closure.Board
	// visit, if set, is given each live cell.
	visit func(grid.Point)
}

func newRLEDecoder(origin grid.Point, visit func(grid.Point)) *rleDecoder {
	return &rleDecoder{left: int64(origin.X), x: int64(origin.X), y: int64(origin.Y), visit: visit}
}

func (d *rleDecoder) readAll(runs string) error {
	for _, symbol := range runs {
		if err := d.read(symbol); err != nil {
			return err
		}
	}
	return nil
}

func (d *rleDecoder) read(symbol rune) error {
	if textio.IsBlank(symbol) {
		return nil
	}
	if '0' <= symbol && symbol <= '9' {
		d.count, d.counting = 10*d.count+int64(symbol-'0'), true
		if d.count > 2*closure.MaxCoordinate {
			return fmt.Errorf("a run is longer than the limit of %d", int64(2*closure.MaxCoordinate))
		}
		return nil
	}
	// Golly reads a count of 0 as 1.
	count := max(d.count, 1)
	d.count, d.counting = 0, false
	switch symbol {
	case 'b', '.':
		d.x += count
	case '$':
		d.x, d.y = d.left, d.y+count
	case 'o', 'A':
		d.cells += count
		if d.cells > MaxSeeds {
			return errTooManySeeds
		}
		if err := cmp.Or(checkCoordinate(d.x+count-1), checkCoordinate(d.y)); err != nil {
			return err
		}
		first, last := grid.Point{X: int(d.x), Y: int(d.y)}, grid.Point{X: int(d.x + count - 1), Y: int(d.y)}
		if err := cmp.Or(checkOnBoard(first, d.board), checkOnBoard(last, d.board)); err != nil {
			return err
		}
		for x := d.x; d.visit != nil && x < d.x+count; x++ {
			d.visit(grid.Point{X: int(x), Y: int(d.y)})
		}
		d.x += count
	default:
		return fmt.Errorf("unexpected %q in RLE, which has only counts and the symbols b . o A $ ! of two states", symbol)
	}
	return nil
}
