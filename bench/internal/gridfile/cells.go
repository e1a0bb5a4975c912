package gridfile

import (
	"fmt"
	"strings"

	"example.com/gridlab/bench/internal/sys/textio"
)

const (
	// delimiters end a cell even if it is empty. Spaces and tabs may only be aligning.
	delimiters = ",;|"
	// maxColumns is as many as a spreadsheet has.
	maxColumns = 1 << 14
)

func isDelimiter(r rune) bool { return r == ',' || r == ';' || r == '|' }
func isSeparator(r rune) bool { return textio.IsBlank(r) || isDelimiter(r) || r == '"' }

// appendValues adds the words of a line, up to one more than maxColumns.
func appendValues(values []string, line string) []string {
	for value := range strings.FieldsFuncSeq(line, isSeparator) {
		values = append(values, value)
		if len(values) > maxColumns {
			break
		}
	}
	return values
}

func wrongCount(text string, want, got int) error {
	switch {
	case got > maxColumns:
		return fmt.Errorf("expected %d values for a point, but %s has more than %d", want, textio.Quote(text), maxColumns)
	case textio.MayGroupThousands(text):
		return textio.AmbiguousNumber(text)
	case got < want && (shapeOf(text) != shape{} || strings.ContainsAny(text[len(strings.TrimRightFunc(text, isSeparator)):], delimiters)):
		return fmt.Errorf("expected %d values for a point, but %s has %d and an empty cell", want, textio.Quote(text), got)
	}
	return fmt.Errorf("expected %d values for a point, but %s has %d", want, textio.Quote(text), got)
}

// shape counts the empty cells before a line's first value, and between its values.
type shape struct{ before, between int }

func shapeOf(line string) (s shape) {
	run, started := 0, false
	for _, r := range line {
		switch {
		case isDelimiter(r):
			run++
		case isSeparator(r):
		case started:
			s.between, run = s.between+max(run-1, 0), 0
		default:
			s.before, run, started = run, 0, true
		}
	}
	return s
}

// gaps watches the empty cells of rows that have no header. They are harmless only if
// every row has the same ones, as when a spreadsheet's table starts in its second column.
type gaps struct {
	shape     shape // of the first row
	rows      int
	irregular bool
	// line and text are those of the first row with an empty cell.
	line int
	text string
}

func (g *gaps) watch(text string, line int) {
	s := shapeOf(text)
	if g.rows == 0 {
		g.shape = s
	}
	if g.line == 0 && s != (shape{}) || !g.irregular && s.before+s.between > g.shape.before+g.shape.between {
		g.line, g.text = line, text
	}
	g.rows, g.irregular = g.rows+1, g.irregular || s != g.shape
}
