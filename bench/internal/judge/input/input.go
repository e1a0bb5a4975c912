// Package input reads and writes the inputs of the three contest problems: king
// escape, leaper reachability and Knights.
package input

import (
	"fmt"
	"io"
	"strings"

	"example.com/gridlab/bench/internal/sys/textio"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/king"
	"example.com/gridlab/impl/leaper"
	"example.com/gridlab/impl/seed"
)

// The limits of an input. They are far above those of the contests.
const (
	MaxQueries  = 50_000_000
	MaxKingSide = 1_000_000
)

// words reads numbers as a judge's programs do, without regard to lines.
type words struct {
	*textio.Reader
	rest string
}

func (w *words) more() bool {
	for w.rest == "" {
		if !w.Next() {
			return false
		}
		w.rest = textio.WithoutComment(w.Line())
	}
	return true
}

// integer reads the number that the format calls name, from low to high.
func (w *words) integer(name string, low, high int64) (int64, error) {
	if !w.more() {
		return 0, w.Errorf("the input ends before %s", name)
	}
	word := w.rest
	if end := strings.IndexFunc(word, textio.IsBlank); end >= 0 {
		word = word[:end]
	}
	w.rest = strings.TrimLeftFunc(w.rest[len(word):], textio.IsBlank)
	value, err := textio.ParseInteger(word)
	if err != nil {
		return 0, w.Errorf("%s: %w", name, err)
	}
	if value < low || value > high {
		return 0, w.Errorf("%s is %d; it must be from %d to %d", name, value, low, high)
	}
	return value, nil
}

func (w *words) end(after string) error {
	if w.more() {
		return w.Errorf("unexpected %s after %s", textio.Quote(w.rest), after)
	}
	return w.Err()
}

// ReadKing reads n, and then the queen, the king and the target as x y.
func ReadKing(r *textio.Reader) (king.Problem, error) {
	w := words{Reader: r}
	n, err := w.integer("the board's size n", 1, MaxKingSide)
	if err != nil {
		return king.Problem{}, err
	}
	p := king.Problem{N: int(n)}
	for i, square := range []*grid.Point{&p.Queen, &p.King, &p.Target} {
		piece := []string{"queen", "king", "target"}[i]
		for axis, coordinate := range []*int{&square.X, &square.Y} {
			value, err := w.integer(fmt.Sprintf("the %s's %c", piece, "xy"[axis]), 1, n)
			if err != nil {
				return p, err
			}
			*coordinate = int(value)
		}
		if i == 1 {
			p.Target = p.King // so that the king is judged on his own line
		}
		if err := p.Validate(); i > 0 && err != nil {
			return p, w.Errorf("%w", err)
		}
	}
	return p, w.end("the target")
}

// WriteKing writes what ReadKing reads.
func WriteKing(w io.Writer, p king.Problem) {
	fmt.Fprintf(w, "%d\n%d %d\n%d %d\n%d %d\n", p.N, p.Queen.X, p.Queen.Y, p.King.X, p.King.Y, p.Target.X, p.Target.Y)
}

// ReadLeaper reads T, and then T queries p q x y.
func ReadLeaper(r *textio.Reader) ([]leaper.Query, error) {
	w := words{Reader: r}
	promised, err := w.integer("the number of queries", 0, MaxQueries)
	if err != nil {
		return nil, err
	}
	var queries []leaper.Query
	for int64(len(queries)) < promised {
		var values [4]int64
		for i, name := range [...]string{"p", "q", "x", "y"} {
			if !w.more() {
				return nil, w.Errorf("%d queries were promised, but the input ends after %d whole ones", promised, len(queries))
			}
			if values[i], err = w.integer(name, -1<<63, 1<<63-1); err != nil {
				return nil, err
			}
		}
		queries = append(queries, leaper.Query{P: values[0], Q: values[1], X: values[2], Y: values[3]})
	}
	return queries, w.end(fmt.Sprintf("the %d queries that were promised", promised))
}

// WriteLeaper writes what ReadLeaper reads.
func WriteLeaper(w io.Writer, queries []leaper.Query) {
	fmt.Fprintln(w, len(queries))
	for _, q := range queries {
		fmt.Fprintln(w, q.P, q.Q, q.X, q.Y)
	}
}

// ReadKnights reads n.
func ReadKnights(r *textio.Reader) (int, error) {
	w := words{Reader: r}
	n, err := w.integer("the number of knights n", 1, seed.MaxN)
	if err != nil {
		return 0, err
	}
	return int(n), w.end("n")
}

// YesNo returns the judge's word for an answer.
func YesNo(yes bool) string {
	if yes {
		return "YES"
	}
	return "NO"
}
