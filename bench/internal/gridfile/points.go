package gridfile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"example.com/gridlab/bench/internal/sys/textio"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
)

// pointList is the state of reading a point list.
type pointList struct {
	Seeds
	r     *textio.Reader
	board closure.Board
	// table is the columns that a header row named, or nil.
	table *table
	// A leading count, and its line, or 0.
	count, countLine int
	// A line such as 12,500 is a point only if commas separate the other points too.
	doubtful                error
	sawCommas, sawOtherwise bool
	gaps                    gaps
	values                  []string // reused from point to point
}

var (
	// oneNumber could be a single number with a thousands separator.
	oneNumber     = textio.Pattern(`^"?[-+]?[1-9]\d{0,2}([, ])(\d)\d\d"?$`)
	labelledPoint = textio.Pattern(`^(?i)"?x"?\s*[=:]\s*([^\s,;]+)[\s,;]+"?y"?\s*[=:]\s*([^\s,;]+)[\s,;]*$`)
)

const (
	openers, closers = "([{", ")]}"
	brackets         = openers + closers
)

func (l *pointList) read() (Seeds, error) {
	r := l.r
	for r.Next() {
		line, err := l.wholeLine()
		if err == nil {
			err = l.addLine(line)
		}
		if err != nil {
			return Seeds{}, r.Errorf("%w", err)
		}
	}
	switch {
	case r.Err() != nil:
		return Seeds{}, r.Err()
	case l.gaps.line > 0 && (l.gaps.irregular || l.gaps.rows == 1 && l.gaps.shape.between > 0):
		return Seeds{}, r.ErrorAt(l.gaps.line, "%s has an empty cell, so it is not clear which values are x and y; a header row can name them", textio.Quote(l.gaps.text))
	case l.doubtful != nil && l.sawOtherwise && !l.sawCommas:
		return Seeds{}, l.doubtful
	case l.countLine > 0 && l.count != len(l.Points):
		return Seeds{}, r.ErrorAt(l.countLine, "a lone number is read as the count, but it says %d and the points number %d", l.count, len(l.Points))
	case l.table != nil && l.table.short != "":
		l.note(fmt.Errorf("%s: the header has %d names and the rows 2 values, so it was taken for a title", r.Name(), l.table.columns))
	case l.gaps.shape.between > 0:
		l.note(r.ErrorAt(l.gaps.line, "skipped a column that is empty in every row"))
	}
	return l.Seeds, nil
}

// wholeLine returns the current line without its comment. In a table, though, a cell may
// hold a # or, in quotes, a line break.
func (l *pointList) wholeLine() (string, error) {
	whole, t := l.r.Line(), l.table
	line := textio.WithoutComment(whole)
	if t == nil || line == "" || t.cells == nil {
		return line, nil
	}
	for t.endsInQuotes(whole) {
		if len(whole) > longestHeading || !l.r.Next() {
			return "", fmt.Errorf("a quote in %s is never closed", textio.Quote(whole))
		}
		whole += " " + l.r.Line()
		line = whole
	}
	if line != whole && t.splits(whole) && (t.columns > 2 || t.splits(line)) {
		if _, _, incomplete := t.row(line); incomplete != nil {
			line = whole
		}
	}
	return line, nil
}

func (l *pointList) addLine(line string) error {
	if !strings.ContainsFunc(line, func(r rune) bool { return !isSeparator(r) }) {
		if line == "" && l.table != nil && l.table.mayBeRow(l.r.Line()) {
			l.note(l.r.Errorf("skipped %s as a comment", textio.Quote(l.r.Line())))
		}
		return nil
	}
	// After a header row, a line with a digit is data.
	if len(l.Points) == 0 && (l.table == nil || !strings.ContainsAny(line, "0123456789")) && isHeading(line) {
		if header := readHeader(withLeadingTabs(line, l.r)); header != nil {
			l.table = header
		} else {
			l.note(l.r.Errorf("skipped %s as a heading", textio.Quote(line)))
		}
		return nil
	}
	// A row's trailing tabs have been trimmed.
	isRow := l.table != nil && (l.table.splits(line) || line == l.r.Line() && l.table.splits(l.r.Indented())) && !strings.ContainsAny(line[:1], openers)
	if !isRow && strings.ContainsAny(line, brackets) {
		return l.addBracketed(line)
	}
	if err := l.watchThousands(line); err != nil {
		return err
	}
	if isRow {
		return l.add(l.table.row(withLeadingTabs(line, l.r)))
	}
	l.values = appendValues(l.values[:0], line)
	if len(l.values) == 1 && len(l.Points) == 0 && l.countLine == 0 && shapeOf(line).before == 0 {
		return l.readCount(l.values[0], line)
	}
	l.gaps.watch(line, l.r.Number())
	return l.add(l.pick(line, l.values))
}

func (l *pointList) readCount(word, line string) error {
	count, err := textio.ParseInteger(word)
	if err == nil && (count < 0 || count > MaxSeeds) {
		return fmt.Errorf("a lone number is read as the count, which must be from 0 to %d, not %d", MaxSeeds, count)
	}
	if strings.ContainsAny(line, delimiters) {
		l.note(l.r.Errorf("read %s as the count", textio.Quote(line)))
	}
	l.count, l.countLine = int(count), l.r.Number()
	return err
}

func (l *pointList) watchThousands(line string) error {
	match := matchOneNumber(line)
	switch {
	case match != nil && match[2] == "0":
		return textio.AmbiguousNumber(line)
	case match != nil && match[1] == ",":
		if l.doubtful == nil {
			l.doubtful = l.r.Errorf("%w", textio.AmbiguousNumber(line))
		}
	case strings.Contains(line, ","):
		l.sawCommas = true
	default:
		l.sawOtherwise = true
	}
	return nil
}

func matchOneNumber(line string) []string {
	if len(line) > len(`"-123,456"`) {
		return nil
	}
	return oneNumber().FindStringSubmatch(line)
}

// addBracketed reads any number of points such as (1, 2) or [1, 2].
func (l *pointList) addBracketed(line string) error {
	l.Points = slices.Grow(l.Points, min(strings.Count(line, ")")+strings.Count(line, "]")+strings.Count(line, "}"), len(line)/len("(1,2)"), MaxSeeds))
	for line != "" {
		length := 0
		if strings.IndexByte(openers, line[0]) >= 0 {
			length = strings.IndexAny(line[1:], brackets) + 1
		}
		if length == 0 || strings.IndexByte(closers, line[length]) < 0 {
			// Lists may be nested, and may span lines.
			if !isSeparator(rune(line[0])) && strings.IndexByte("[]{}", line[0]) < 0 {
				return fmt.Errorf("unexpected %s outside the brackets of a point", textio.Quote(line))
			}
			line = line[1:]
			continue
		}
		point, inner := line[:length+1], line[1:length]
		if match := matchOneNumber(inner); match != nil && match[2] == "0" {
			return textio.AmbiguousNumber(point)
		}
		if shapeOf(inner) != (shape{}) {
			return fmt.Errorf("%s has an empty cell", textio.Quote(point))
		}
		l.values = appendValues(l.values[:0], inner)
		if err := l.add(l.pick(inner, l.values)); err != nil {
			return err
		}
		line = line[len(point):]
	}
	return nil
}

// pick returns x and y from the values of one point.
func (l *pointList) pick(text string, values []string) (x, y string, err error) {
	if match := matchLabelled(text); match != nil {
		return match[1], match[2], nil
	}
	if l.table != nil {
		return l.table.pick(text, values, len(l.Points) == 0)
	}
	if len(values) != 2 {
		return "", "", wrongCount(text, 2, len(values))
	}
	return values[0], values[1], nil
}

func matchLabelled(text string) []string {
	if len(text) > longestHeading || !strings.ContainsAny(text, "=:") {
		return nil
	}
	return labelledPoint().FindStringSubmatch(strings.TrimSpace(text))
}

func (l *pointList) add(xWord, yWord string, err error) error {
	if err != nil {
		return err
	}
	if len(l.Points) == MaxSeeds {
		return errTooManySeeds
	}
	x, errX := parseCoordinate(xWord)
	y, errY := parseCoordinate(yWord)
	l.Points = append(l.Points, grid.Point{X: x, Y: y})
	return cmp.Or(errX, errY, checkOnBoard(grid.Point{X: x, Y: y}, l.board))
}

var errTooManySeeds = errors.New("there are more seeds than the limit of " + strconv.Itoa(MaxSeeds))

func parseCoordinate(word string) (int, error) {
	value, err := textio.ParseInteger(word)
	if err == nil {
		err = checkCoordinate(value)
	}
	return int(value), err
}

func checkCoordinate(value int64) error {
	if value < -closure.MaxCoordinate || value > closure.MaxCoordinate {
		return fmt.Errorf("the coordinate %d is %w: the limit is ±%d", value, textio.ErrRange, closure.MaxCoordinate)
	}
	return nil
}

// WritePoints writes one point a line, with separator between x and y.
func WritePoints(w io.Writer, points iter.Seq[grid.Point], separator byte) error {
	out := bufio.NewWriter(w)
	for p := range points {
		line := append(strconv.AppendInt(out.AvailableBuffer(), int64(p.X), 10), separator)
		if _, err := out.Write(append(strconv.AppendInt(line, int64(p.Y), 10), '\n')); err != nil {
			return err
		}
	}
	return out.Flush()
}
