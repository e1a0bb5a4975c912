// Package profiler profiles benchmarks, and shows where the time or the memory of one
// operation goes, or why that differs between two sides: by function, by line, and by what the compiler decided.
package profiler

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/kballard/go-shellquote"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/atomicfile"
	"example.com/gridlab/bench/internal/sys/textio"
)

// Plan is a set of subjects to profile, and the folder for their profiles.
type Plan struct {
	Subjects []subject.Profiled
	Kind     subject.ProfileKind
	Dir      string
}

// Run checks and profiles each subject, and prints what it found. It returns how many
// of them failed.
func (p Plan) Run(ctx context.Context, out *bufio.Writer) (failures int, err error) {
	files := NewFiles(p.Dir, p.Kind)
	stems, err := p.claim(files)
	if err != nil {
		return 0, err
	}
	for i, s := range p.Subjects {
		_, name := s.Name()
		fmt.Fprintln(out, textio.Printable(name))
		if err := out.Flush(); err != nil {
			return failures, err
		}
		err := p.profile(ctx, s, files, stems[i], out)
		if outcome, dropped := subject.OutcomeOf(s, err); dropped {
			fmt.Fprintf(out, "  %s: %s\n", outcome.Status, textio.Printable(outcome.Reason))
			if outcome.Status != records.Skipped {
				failures++
			}
		} else if err != nil {
			return failures, err
		}
	}
	return failures, nil
}

// claim returns the stem of each subject's files, and fails if one is in use.
func (p Plan) claim(files *Files) (stems []string, err error) {
	for _, s := range p.Subjects {
		_, name := s.Name()
		stem := files.stem(name)
		if _, err := os.Lstat(stem + ".pprof"); !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("cannot write %s.pprof: %w", stem, cmp.Or(textio.Cause(err), errors.New("it exists; choose another --out")))
		}
		stems = append(stems, stem)
	}
	return stems, os.MkdirAll(p.Dir, 0o777)
}

func (p Plan) profile(ctx context.Context, s subject.Profiled, files *Files, stem string, out io.Writer) error {
	if err := s.Check(ctx); err != nil {
		return err
	}
	recorded, err := s.Profile(ctx, p.Kind, subject.Slot{})
	if err != nil {
		return err
	}
	_, name := s.Name()
	r, err := parse(recorded, newSource(recorded.Code))
	if err != nil {
		return fmt.Errorf("the profile of %s: %w", name, err)
	}
	graph := &flameGraph{Benchmark: name, root: callTree(r, r), amount: files.amount}
	if err := cmp.Or(files.writeProfile(stem+".pprof", r, r.operations, whereItIs), atomicfile.Write(stem+".html", graph.write)); err != nil {
		return err
	}
	files.writeDearest(out, r, graph.root.total[0])
	fmt.Fprintf(out, "  flame graph: %s\n  %s\n", stem+".html", shellquote.Join("go", "tool", "pprof", stem+".pprof"))
	return nil
}

// writeDearest prints the functions that cost most by themselves, and then the lines of the user's own code.
func (f *Files) writeDearest(out io.Writer, r *recording, total float64) {
	const functions, lines = 8, 5
	row := func(cost float64, what string) {
		// What is smaller is left over from a set-up that differed a little between two runs.
		const least = 0.5
		if percent := 100 * cost / total; percent >= least {
			fmt.Fprintf(out, "  %5.1f%% %9s/op  %s\n", percent, f.amount(cost), textio.Printable(what))
		}
	}
	if len(r.samples) == 0 && f.kind == subject.Wait {
		fmt.Fprintln(out, "  an operation does not wait")
	} else if len(r.samples) == 0 {
		fmt.Fprintln(out, "  the profile has no samples")
	}
	byFunction, byLine := costs(r, func(s sample) string { return s.stack[0] }), costs(r, sample.lineCall)
	for _, function := range largest(byFunction, functions) {
		row(byFunction[function], function)
	}
	if len(byLine) > 0 {
		fmt.Fprintln(out, "  by line:")
	}
	for _, line := range largest(byLine, lines) {
		row(byLine[line], strings.TrimSuffix(fmt.Sprintf("%s  %s → %s", line.place, brief(line.text()), line.callee), " → "))
	}
}
