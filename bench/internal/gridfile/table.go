package gridfile

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/gridlab/bench/internal/sys/textio"
)

// longestHeading is the most bytes of a title or a header row.
const longestHeading = 64 << 10

// somePoint finds a point in brackets or with labels, anywhere in a line.
var somePoint = textio.Pattern(`[(\[{]\s*[-+]?\d+\s*[,; ]+\s*[-+]?\d+\s*[)\]}]|(?i)\b[xy]"?\s*[=:]\s*[-+]?\d+\W+[xy]"?\s*[=:]\s*[-+]?\d`)

// isHeading tells a title or a header row from a damaged point, which must not be
// skipped: that starts with a number, or has one stray word beside its numbers.
func isHeading(line string) bool {
	if len(line) > longestHeading {
		return false
	}
	words := strings.FieldsFunc(line, func(r rune) bool { return isSeparator(r) || strings.ContainsRune(brackets, r) })
	isNumeric := func(i int) bool { return strings.IndexAny(strings.TrimLeft(words[i], "+-."), "0123456789") == 0 }
	switch {
	case len(words) == 0:
		return false
	case textio.IsSpreadsheetError(line), somePoint().MatchString(line), len(words) == 3 && isNumeric(1) && isNumeric(2):
		return false
	case isNumeric(0):
		return len(words) > 2 && !isNumeric(1) && strings.IndexFunc(words[1], unicode.IsLetter) == 0
	case len(words) == 2 && isNumeric(1):
		return len(words[0]) > 3 && !strings.ContainsAny(words[0], "0123456789") && !strings.Contains(line, ",")
	}
	return true
}

// withLeadingTabs puts back the tabs that stood before a line, since they may end empty cells.
func withLeadingTabs(line string, r *textio.Reader) string {
	if tabs := len(r.Indented()) - len(strings.TrimLeft(r.Indented(), "\t")); tabs > 0 {
		return r.Indented()[:tabs] + line
	}
	return line
}

// table is the columns of a header row that names x and y.
type table struct {
	columns, x, y int
	// cells splits the rows, if the header had a delimiter. It reads from line.
	cells *csv.Reader
	line  strings.Reader
	// short is the first row, if it had only two values and so made the header a title.
	short string
}

// readHeader returns nil if the line does not name x and y, once each.
func readHeader(line string) *table {
	line = strings.ToLower(strings.Trim(line, "()[]"))
	t := &table{}
	if at := strings.IndexAny(line, delimiters+"\t"); at >= 0 {
		t.cells = csv.NewReader(&t.line)
		t.cells.Comma, t.cells.TrimLeadingSpace = rune(line[at]), line[at] != '\t'
		t.cells.FieldsPerRecord, t.cells.LazyQuotes, t.cells.ReuseRecord = -1, true, true
		names, _ := t.split(line)
		if line[at] == '\t' {
			// Only the first column may lack a name, as pandas writes it.
			names = append(names[:min(1, len(names))], withoutEmpty(names[min(1, len(names)):])...)
		}
		if t.find(names) {
			return t
		}
	}
	names := appendValues(nil, line)
	// R leaves the column of row numbers without a name.
	if strings.HasPrefix(line, `""`) {
		names = slices.Insert(names, 0, "")
	}
	t.cells = nil
	if !t.find(names) {
		return nil
	}
	return t
}

func (t *table) find(names []string) bool {
	t.columns, t.x, t.y = len(names), slices.Index(names, "x"), slices.Index(names, "y")
	return t.x >= 0 && t.y >= 0 && !slices.Contains(names[t.x+1:], "x") && !slices.Contains(names[t.y+1:], "y")
}

func withoutEmpty(cells []string) []string {
	return slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" })
}

// splits reports whether a line has the header's delimiter between cells.
func (t *table) splits(line string) bool {
	return t.cells != nil && strings.ContainsRune(line, t.cells.Comma)
}

func (t *table) split(line string) ([]string, error) {
	if cells := strings.Count(line, string(t.cells.Comma)) + 1; cells > maxColumns {
		return nil, wrongCount(line, t.columns, cells)
	}
	t.line.Reset(line)
	cells, err := t.cells.Read()
	for i, cell := range cells {
		cells[i] = strings.TrimFunc(cell, isSeparator)
	}
	return cells, err
}

// row returns the x and y of a line that the table splits.
func (t *table) row(line string) (x, y string, err error) {
	cells, err := t.split(line)
	if err != nil {
		return "", "", err
	}
	// Tabs that leave no column empty are only aligning.
	if t.cells.Comma == '\t' && len(withoutEmpty(cells)) == t.columns {
		cells = withoutEmpty(cells)
	}
	for len(cells) > t.columns && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	cells = append(cells, make([]string, max(t.columns-len(cells), 0))...)
	x, y, err = t.pick(line, cells, false)
	switch {
	case err == nil && x == "":
		err = fmt.Errorf("%s has an empty cell for x", textio.Quote(line))
	case err == nil && y == "":
		err = fmt.Errorf("%s has an empty cell for y", textio.Quote(line))
	}
	return x, y, err
}

// pick returns x and y from a value for each column.
func (t *table) pick(text string, values []string, first bool) (x, y string, err error) {
	if first && len(values) == 2 && t.columns > 2 && t.cells == nil {
		// What looked like a header row was a title, such as "points x y".
		t.short = text
	}
	switch {
	case t.columns > 2 && slices.ContainsFunc(values, isSummary):
		return "", "", fmt.Errorf("%s looks like a spreadsheet's summary, and not a point; delete that row", textio.Quote(text))
	case t.short == "" && len(values) == t.columns:
		return values[t.x], values[t.y], nil
	case t.short == "":
		return "", "", wrongCount(text, t.columns, len(values))
	case len(values) == t.columns:
		return "", "", fmt.Errorf("this row has the header's %d values, but the first, %s, has 2", t.columns, textio.Quote(t.short))
	case len(values) != 2:
		return "", "", wrongCount(text, 2, len(values))
	case t.y+1 == t.x:
		return values[1], values[0], nil
	}
	return values[0], values[1], nil
}

func isSummary(cell string) bool {
	return len(cell) > 2 && cell[0] > '9' && slices.Contains([]string{"total", "totals", "grand total", "sum", "average"}, strings.ToLower(strings.TrimSuffix(cell, ":")))
}

// endsInQuotes reports whether a row's last cell opens a quote that it does not close.
func (t *table) endsInQuotes(line string) bool {
	return strings.Count(line, `"`)%2 == 1 && (line[0] == '"' || strings.Contains(line, string(t.cells.Comma)+`"`))
}

// mayBeRow reports whether a comment could be a row whose first cell starts with #.
func (t *table) mayBeRow(comment string) bool {
	if min(t.x, t.y) == 0 || !t.splits(comment) {
		return false
	}
	x, y, err := t.row(comment)
	_, errX := textio.ParseInteger(x)
	_, errY := textio.ParseInteger(y)
	return cmp.Or(err, errX, errY) == nil
}
