package gridfile

import (
	"bufio"
	"fmt"
	"image"
	"io"
	"strconv"
	"strings"

	"example.com/gridlab/impl/closure"
)

// The longest reach of Golly's "Larger than Life" rules, and the longest name that it takes.
const maxGollyRange, maxGollyName = 500, 2000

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

// RuleMisfit says why an RLE file cannot name a rule, or returns "" if it can.
func RuleMisfit(rule closure.Rule) string {
	const start = "the rule of leaper %d,%d with threshold %d does not fit in RLE, so only the cells are written: %s"
	switch name := gollyRule(rule); {
	case rule.Threshold > len(rule.Moves()):
		return fmt.Sprintf(start, rule.P, rule.Q, rule.Threshold, "Golly takes no threshold above the number of moves")
	case name == "" || len(name) > maxGollyName:
		return fmt.Sprintf(start, rule.P, rule.Q, rule.Threshold, "it is longer than the 2,000 characters that Golly takes")
	}
	return ""
}

// WriteRLE writes a closure with its position, for Golly 4.0 or later. It names the rule
// unless there is a [RuleMisfit].
func WriteRLE(w io.Writer, set *closure.Set, rule closure.Rule) error {
	const lineLength = 70
	out := bufio.NewWriter(w)
	box := Bounds(set)
	fmt.Fprintf(out, "#CXRLE Pos=%d,%d\n", box.Min.X, box.Min.Y)
	if RuleMisfit(rule) == "" {
		fmt.Fprintf(out, "x = %d, y = %d, rule = %s", box.Dx(), box.Dy(), gollyRule(rule))
	} else {
		fmt.Fprintf(out, "#C Leaper %d,%d with threshold %d, which Golly cannot run.\nx = %d, y = %d", rule.P, rule.Q, rule.Threshold, box.Dx(), box.Dy())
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
