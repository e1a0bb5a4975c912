package check

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"example.com/gridlab/bench/internal/gridfile"
	"example.com/gridlab/bench/internal/sys/textio"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
)

// MaxOutput is the most that a judge reads of a program's output, in bytes.
const MaxOutput = 16 << 20

// Answer is the knights that an output places.
type Answer struct {
	gridfile.Seeds
	// Fault is why the output is a wrong answer whatever its closure, or "".
	Fault string
}

// Words splits an output as a judge does.
func Words(output string) []string {
	return strings.FieldsFunc(strings.TrimPrefix(output, "\ufeff"), func(r rune) bool { return r == ' ' || r == '\t' || r == '\r' || r == '\n' })
}

// Parse takes what testlib, the judge's library, takes: pairs of whole numbers without
// plus signs or leading zeros, however they are spread over lines.
func Parse(words []string) (a Answer) {
	var x int
	for i, word := range words {
		value, err := strconv.Atoi(word)
		switch {
		case errors.Is(err, strconv.ErrRange):
			return Answer{Fault: fmt.Sprintf("%s is out of range: the limit is ±%d", textio.Quote(word), MaxCoordinate)}
		case err != nil || strconv.Itoa(value) != word:
			return Answer{Fault: textio.Quote(word) + " is not a whole number in plain digits"}
		case i%2 == 0:
			x = value
		default:
			a.Points = append(a.Points, grid.Point{X: x, Y: value})
		}
	}
	if len(words)%2 != 0 {
		return Answer{Fault: fmt.Sprintf("an answer is two numbers for each knight and nothing else, and this has %d numbers", len(words))}
	}
	return a
}

// Read takes whatever a judge would. Unless it is strict, it also takes any seed file,
// with a note that a judge would not.
func Read(name string, source io.Reader, strict bool) (Answer, error) {
	start, err := io.ReadAll(io.LimitReader(source, MaxOutput+1))
	if err != nil {
		return Answer{}, fmt.Errorf("%s: %w", name, textio.Cause(err))
	}
	judged := Answer{Fault: fmt.Sprintf("it is longer than %d MiB", MaxOutput>>20)}
	if len(start) <= MaxOutput {
		judged = Parse(Words(string(start)))
	}
	if strict || judged.Fault == "" {
		return judged, nil
	}
	a := Answer{}
	a.Seeds, err = gridfile.ReadSeeds(textio.NewReader(name, io.MultiReader(bytes.NewReader(start), source)), closure.Options{})
	if errors.Is(err, textio.ErrRange) {
		return Answer{Fault: err.Error()}, nil
	}
	if err != nil && len(start) <= MaxOutput {
		if tidied := parseTidied(textio.NewReader(name, bytes.NewReader(start))); tidied.Fault == "" {
			a, err = tidied, nil
		}
	}
	if err == nil {
		a.Notes = append(a.Notes, name+": a judge, like --strict, would refuse this as a program's output: "+judged.Fault)
	}
	return a, err
}

// parseTidied is [Parse] for a file with comments, or in another encoding.
func parseTidied(r *textio.Reader) Answer {
	var text strings.Builder
	for text.Len() <= MaxOutput && r.Next() {
		text.WriteString(textio.WithoutComment(r.Line()) + "\n")
	}
	if r.Err() != nil || text.Len() > MaxOutput {
		return Answer{Fault: "it cannot be read whole"}
	}
	return Parse(Words(text.String()))
}
