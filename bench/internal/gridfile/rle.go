package gridfile

import (
	"bufio"
	"cmp"
	"fmt"
	"image"
	"io"
	"regexp"
	"strconv"
	"strings"

	"example.com/gridlab/bench/internal/sys/textio"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
)

var (
	rlePos  = regexp.MustCompile(`\bPos\s*=\s*([^\s,]*)\s*,?\s*(\S*)`)
	rleRule = regexp.MustCompile(`(?i)\brule\s*=\s*(.+)`)
)

// rlePosition reads Pos from a #CXRLE line, which need not have one.
func rlePosition(line string, otherwise grid.Point) (grid.Point, error) {
	match := rlePos.FindStringSubmatch(line)
	if match == nil {
		return otherwise, nil
	}
	x, errX := parseCoordinate(match[1])
	y, errY := parseCoordinate(match[2])
	if err := cmp.Or(errX, errY); err != nil {
		return otherwise, fmt.Errorf("in Pos=x,y: %w", err)
	}
	return grid.Point{X: x, Y: y}, nil
}

// rleDecoder collects runs, so that a file over the limit is refused before any
// memory is spent on its cells.
type rleDecoder struct {
	left, x, y int64
	count      int64
	counting   bool
	runs       []closure.Run
	cells      int64
}

func readRLE(r *textio.Reader, origin grid.Point, rule closure.Rule) (Seeds, error) {
	var seeds Seeds
	d := rleDecoder{left: int64(origin.X), x: int64(origin.X), y: int64(origin.Y)}
	ended := false
	for first := true; !ended && r.Next(); {
		line := r.Line()
		if strings.HasPrefix(line, "#") {
			continue
		}
		if first && rleHeader.MatchString(line) {
			if match := rleRule.FindStringSubmatch(line); match != nil && !isGollyRule(match[1], rule) {
				seeds.Notes = append(seeds.Notes, r.Errorf("the file's rule %s is ignored; its live cells are the seeds", textio.Quote(match[1])).Error())
			}
			line = ""
		}
		line, _, ended = strings.Cut(line, "!")
		for _, symbol := range line {
			if err := d.read(symbol); err != nil {
				return Seeds{}, r.Errorf("%w", err)
			}
		}
		first = false
	}
	if d.counting || r.Err() != nil {
		return Seeds{}, r.Errorf("the pattern ends with the count %d and nothing to repeat", d.count)
	}
	if !ended {
		seeds.Notes = append(seeds.Notes, r.Errorf("the pattern has no closing !, so it may be cut short").Error())
	}
	seeds.Points = make([]grid.Point, 0, d.cells)
	for _, run := range d.runs {
		for x := run.Left; x <= run.Right; x++ {
			seeds.Points = append(seeds.Points, grid.Point{X: x, Y: run.Y})
		}
	}
	return seeds, nil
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
		d.runs = append(d.runs, closure.Run{Y: int(d.y), Left: int(d.x), Right: int(d.x + count - 1)})
		d.x += count
	default:
		return fmt.Errorf("unexpected %q in RLE, which has only counts and the symbols b . o A $ ! of two states", symbol)
	}
	return nil
}

// maxGollyRange is the longest reach of Golly's "Larger than Life" rules.
const maxGollyRange = 500

// gollyRule returns Golly's name for a rule, or "" if it has none.
func gollyRule(rule closure.Rule) string {
	reach, moves := max(rule.P, -rule.P, rule.Q, -rule.Q), rule.Moves()
	if reach > maxGollyRange || rule.Threshold > len(moves) {
		return ""
	}
	// The neighbourhood is a bit for each cell of a square but the middle one, in hex.
	side := 2*reach + 1
	digits := make([]byte, (side*side-1)/4)
	for _, move := range moves {
		bit := (move.Y+reach)*side + move.X + reach
		if bit > side*side/2 {
			bit--
		}
		digits[bit/4] |= 8 >> (bit % 4)
	}
	for i, digit := range digits {
		digits[i] = "0123456789ABCDEF"[digit]
	}
	return fmt.Sprintf("R%d,C0,S0-%d,B%d-%d,N@%s", reach, len(moves), rule.Threshold, len(moves), digits)
}

func isGollyRule(name string, rule closure.Rule) bool {
	return strings.NewReplacer(" ", "", ",C2,", ",C0,").Replace(strings.ToUpper(name)) == gollyRule(rule)
}

// WriteRLE writes a closure with its position and rule, for Golly 4.0 or later.
func WriteRLE(w io.Writer, set *closure.Set, rule closure.Rule) error {
	const lineLength = 70
	out := bufio.NewWriter(w)
	box := Bounds(set)
	fmt.Fprintf(out, "#CXRLE Pos=%d,%d\nx = %d, y = %d", box.Min.X, box.Min.Y, box.Dx(), box.Dy())
	if name := gollyRule(rule); name != "" {
		fmt.Fprint(out, ", rule = ", name)
	}
	column := lineLength
	emit := func(count int, symbol string) {
		if count == 0 {
			return
		}
		if count > 1 {
			symbol = strconv.Itoa(count) + symbol
		}
		column += len(symbol)
		if column > lineLength {
			column, symbol = len(symbol), "\n"+symbol
		}
		fmt.Fprint(out, symbol)
	}
	x, y := box.Min.X, box.Min.Y
	for run := range set.Runs() {
		emit(run.Y-y, "$")
		if run.Y > y {
			x, y = box.Min.X, run.Y
		}
		emit(run.Left-x, "b")
		x = run.Right + 1
		emit(x-run.Left, "o")
	}
	emit(1, "!")
	fmt.Fprintln(out)
	return out.Flush()
}

// Bounds returns the smallest rectangle that holds a closure.
func Bounds(set *closure.Set) (box image.Rectangle) {
	for run := range set.Runs() {
		box = box.Union(image.Rect(run.Left, run.Y, run.Right+1, run.Y+1))
	}
	return box
}
