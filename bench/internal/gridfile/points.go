package gridfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/gridlab/bench/internal/sys/textio"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
)

// pointList is the state of reading a point list.
type pointList struct {
	Seeds
	r *textio.Reader
	// A header row that names x and y says how many columns there are, and which.
	hasHeader                 bool
	columns, xColumn, yColumn int
	// A leading count, and its line, or 0.
	count, countLine int
	// A line such as 12,500 is a point only if commas separate the other points too.
	doubtful                error
	sawCommas, sawOtherwise bool
}

var (
	bracketed = regexp.MustCompile(`[(\[{][^()\[\]{}]*[)\]}]`)
	// oneNumber could be a single number with a thousands separator.
	oneNumber = regexp.MustCompile(`^"?[-+]?[1-9]\d{0,2}([, ])(\d)\d\d"?$`)
)

func isSeparator(r rune) bool {
	return textio.IsBlank(r) || r == ',' || r == ';' || r == '"' || r == '|'
}

func readPoints(r *textio.Reader) (Seeds, error) {
	list := pointList{r: r, columns: 2, yColumn: 1}
	for r.Next() {
		if err := list.addLine(textio.WithoutComment(r.Line())); err != nil {
			return Seeds{}, r.Errorf("%w", err)
		}
	}
	switch {
	case r.Err() != nil:
		return Seeds{}, r.Err()
	case list.doubtful != nil && list.sawOtherwise && !list.sawCommas:
		return Seeds{}, list.doubtful
	case list.countLine > 0 && list.count != len(list.Points):
		return Seeds{}, r.ErrorAt(list.countLine, "a lone number is read as the count, but it says %d and the points number %d", list.count, len(list.Points))
	}
	return list.Seeds, nil
}

func (l *pointList) addLine(line string) error {
	fields := strings.FieldsFunc(line, isSeparator)
	if len(fields) == 0 {
		return nil
	}
	// After a header row, a line with a digit is data.
	if len(l.Points) == 0 && isHeading(line) && (!l.hasHeader || !strings.ContainsAny(line, "0123456789")) {
		l.readHeading(line)
		return nil
	}
	if strings.ContainsAny(line, "()[]{}") {
		return l.addBracketed(line)
	}
	if len(fields) == 1 && len(l.Points) == 0 && l.countLine == 0 {
		count, err := textio.ParseInteger(fields[0])
		if err == nil && (count < 0 || count > MaxSeeds) {
			return fmt.Errorf("a lone number is read as the count, which must be from 0 to %d, not %d", MaxSeeds, count)
		}
		l.count, l.countLine = int(count), l.r.Number()
		return err
	}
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
	return l.addPoint(line, fields)
}

func matchOneNumber(line string) []string {
	if len(line) > len(`"-123,456"`) {
		return nil
	}
	return oneNumber.FindStringSubmatch(line)
}

// isHeading tells a title or a header row from a damaged point, which must not be
// skipped: that starts with a number, or has one stray word beside its numbers.
func isHeading(line string) bool {
	fields := strings.FieldsFunc(line, func(r rune) bool { return isSeparator(r) || strings.ContainsRune("()[]{}", r) })
	isNumeric := func(i int) bool { return strings.IndexAny(strings.TrimLeft(fields[i], "+-."), "0123456789") == 0 }
	switch {
	case len(fields) == 0:
		return false
	case textio.IsSpreadsheetError(line), labelledPoint.MatchString(line), len(fields) == 3 && isNumeric(1) && isNumeric(2):
		return false
	case isNumeric(0):
		return len(fields) > 2 && !isNumeric(1) && strings.IndexFunc(fields[1], unicode.IsLetter) == 0
	case len(fields) == 2 && isNumeric(1):
		return len(fields[0]) > 3 && !strings.ContainsAny(fields[0], "0123456789") && !strings.Contains(line, ",")
	}
	return !bracketedPoint.MatchString(line)
}

var labelledPoint = regexp.MustCompile(`(?i)\bx\s*[=:]\s*[-+]?\d+\W+y\s*[=:]\s*[-+]?\d`)

var bracketedPoint = regexp.MustCompile(`[(\[{]\s*[-+]?\d+\s*[,; ]\s*[-+]?\d+\s*[)\]}]`)

func (l *pointList) readHeading(line string) {
	names := strings.FieldsFunc(strings.ToLower(strings.Trim(line, "()[]")), isSeparator)
	// pandas and R leave the column of row numbers without a name.
	if len(names) == 2 && (strings.HasPrefix(line, ",") || strings.HasPrefix(line, `""`)) {
		names = slices.Insert(names, 0, "")
	}
	x, y := slices.Index(names, "x"), slices.Index(names, "y")
	if x >= 0 && y >= 0 && len(names) <= 3 {
		l.hasHeader, l.columns, l.xColumn, l.yColumn = true, len(names), x, y
	} else if len(l.Notes) < 5 {
		l.Notes = append(l.Notes, l.r.Errorf("skipped %s as a heading", textio.Quote(line)).Error())
	}
}

// addBracketed reads any number of points such as (1, 2) or [1, 2].
func (l *pointList) addBracketed(line string) error {
	between := bracketed.ReplaceAllString(line, "")
	if stray := strings.TrimFunc(between, func(r rune) bool { return isSeparator(r) || strings.ContainsRune("[]{}", r) }); stray != "" {
		return fmt.Errorf("unexpected %s outside the brackets of a point", textio.Quote(stray))
	}
	for _, point := range bracketed.FindAllString(line, -1) {
		inner := point[1 : len(point)-1]
		if match := matchOneNumber(inner); match != nil && match[2] == "0" {
			return textio.AmbiguousNumber(point)
		}
		if err := l.addPoint(point, strings.FieldsFunc(inner, isSeparator)); err != nil {
			return err
		}
	}
	return nil
}

func (l *pointList) addPoint(text string, fields []string) error {
	if len(fields) != l.columns && l.columns != 2 && len(l.Points) == 0 {
		// What looked like a header row was a title, such as "points x y".
		l.columns, l.xColumn, l.yColumn = 2, min(max(l.xColumn-l.yColumn, 0), 1), min(max(l.yColumn-l.xColumn, 0), 1)
	}
	if len(fields) != l.columns {
		if textio.MayGroupThousands(text) {
			return textio.AmbiguousNumber(text)
		}
		return fmt.Errorf("expected %d values for a point, but %s has %d", l.columns, textio.Quote(text), len(fields))
	}
	if len(l.Points) == MaxSeeds {
		return errTooManySeeds
	}
	x, errX := parseCoordinate(fields[l.xColumn])
	y, errY := parseCoordinate(fields[l.yColumn])
	l.Points = append(l.Points, grid.Point{X: x, Y: y})
	if errX != nil {
		return errX
	}
	return errY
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
