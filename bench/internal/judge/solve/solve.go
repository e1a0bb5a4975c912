// Package solve answers the judges' inputs as a contest program would.
package solve

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/gridfile"
	"example.com/gridlab/bench/internal/judge/check"
	"example.com/gridlab/bench/internal/judge/explain"
	"example.com/gridlab/bench/internal/judge/input"
	"example.com/gridlab/bench/internal/sys/textio"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/king"
	"example.com/gridlab/impl/leaper"
	"example.com/gridlab/impl/seed"
)

// Pick returns the entry with the given name, or the one named fallback for "".
func Pick[T any](entries []T, nameOf func(T) string, name, fallback string) (T, error) {
	if name == "" {
		name = fallback
	}
	var names []string
	for _, entry := range entries {
		if nameOf(entry) == name {
			return entry, nil
		}
		names = append(names, nameOf(entry))
	}
	var none T
	return none, fmt.Errorf("--impl %s is unknown; choose from %s", textio.Quote(name), strings.Join(names, ", "))
}

// Request is one use of a solver. Nothing is written unless all the input is good.
type Request struct {
	Impl    string
	Explain bool
	Path    string // "" or "-" for Stdin
	Stdin   io.Reader
	Out     io.Writer
	Note    func(string)
}

func (r Request) answer(yes bool, reason func() string) {
	fmt.Fprintln(r.Out, input.YesNo(yes))
	if r.Explain {
		fmt.Fprintln(r.Out, "  "+reason())
	}
}

// King solves king escape.
func (r Request) King(context.Context) error {
	contender, err := Pick(king.Contenders(), func(c king.Contender) string { return c.Name }, r.Impl, "analytic")
	if err != nil {
		return err
	}
	p, err := textio.Read(r.Path, r.Stdin, input.ReadKing)
	if err != nil {
		return err
	}
	yes, err := contender.CanEscape(p)
	if err != nil {
		return fmt.Errorf("%s: %w", contender.Name, err)
	}
	r.answer(yes, func() string { return explain.King(p) })
	return nil
}

// Leaper solves a batch of leaper queries.
func (r Request) Leaper(context.Context) error {
	contender, err := Pick(leaper.Contenders(), func(c leaper.Contender) string { return c.Name }, r.Impl, "formula")
	if err != nil {
		return err
	}
	queries, err := textio.Read(r.Path, r.Stdin, input.ReadLeaper)
	if err != nil {
		return err
	}
	answers, err := contender.Answer(queries)
	if err != nil {
		return fmt.Errorf("%s: %w", contender.Name, err)
	}
	for i, yes := range answers {
		r.answer(yes, func() string { return explain.Leaper(queries[i]) })
	}
	return nil
}

// Knights prints n seeds. The explanation is a comment, so the output can be checked.
func (r Request) Knights(ctx context.Context) error {
	construction, err := Pick(seed.Constructions(), func(c seed.Construction) string { return c.Name }, r.Impl, "best")
	if err != nil {
		return err
	}
	n, err := textio.Read(r.Path, r.Stdin, input.ReadKnights)
	if err != nil {
		return err
	}
	seeds, err := construction.Seeds(n)
	if err != nil {
		return err
	}
	if err := gridfile.WritePoints(r.Out, slices.Values(seeds), ' '); err != nil || r.Impl == "" && !r.Explain {
		return err
	}
	verdict, err := check.Knights(ctx, n, seeds, closure.Options{})
	if verdict.Fault != "" {
		r.Note(fmt.Sprintf("%s is not a valid answer for n=%d: %s", construction.Name, n, verdict.Fault))
	}
	if r.Explain && err == nil {
		fmt.Fprintf(r.Out, "# the closure has %d cells, and ⌊n²/10⌋ = %d are required\n", verdict.Cells, seed.Required(n))
	}
	return err
}
