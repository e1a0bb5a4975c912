// Package profiler profiles benchmarks, and shows where their time or memory goes.
package profiler

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/pprof/profile"
	"github.com/kballard/go-shellquote"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/atomicfile"
	"example.com/gridlab/bench/internal/sys/human"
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
	if err := p.claimDir(); err != nil {
		return 0, err
	}
	for _, s := range p.Subjects {
		_, name := s.Name()
		fmt.Fprintln(out, name)
		if err := out.Flush(); err != nil {
			return failures, err
		}
		err := p.profile(ctx, s, out)
		if outcome, dropped := subject.OutcomeOf(s, err); dropped {
			fmt.Fprintf(out, "  %s: %s\n", outcome.Status, textio.Printable(outcome.Reason))
			if outcome.Status != results.Skipped {
				failures++
			}
		} else if err != nil {
			return failures, err
		}
	}
	return failures, nil
}

// stem names a subject's files by the values in its name: Sort-10.cpu for the CPU
// profile of BenchmarkSort/size=10.
func (p Plan) stem(s subject.Subject) string {
	_, name := s.Name()
	function, parts := benchfmt.Name(strings.TrimPrefix(name, "Benchmark")).Parts()
	words := []string{string(function)}
	for _, part := range parts {
		words = append(words, string(part[max(bytes.IndexByte(part, '='), 0)+1:]))
	}
	return filepath.Join(p.Dir, strings.Join(words, "-")+"."+string(p.Kind))
}

func (p Plan) claimDir() error {
	for _, s := range p.Subjects {
		path := p.stem(s) + ".pprof"
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot write %s: %w", path, cmp.Or(textio.Cause(err), errors.New("it exists; choose another --out")))
		}
	}
	return os.MkdirAll(p.Dir, 0o777)
}

func (p Plan) profile(ctx context.Context, s subject.Profiled, out io.Writer) error {
	if err := s.Check(ctx); err != nil {
		return err
	}
	recorded, err := s.Profile(ctx, p.Kind)
	if err != nil {
		return err
	}
	// A profile may have been cut short in silence, so it is parsed before it is kept.
	_, name := s.Name()
	parsed, err := profile.ParseData(recorded.Data)
	if err != nil {
		return fmt.Errorf("the profile of %s: %w", name, err)
	}
	root, stem := callTree(parsed, recorded.Loop), p.stem(s)
	if err := cmp.Or(atomicfile.WriteBytes(stem+".pprof", recorded.Data), atomicfile.Write(stem+".html", func(w io.Writer) error {
		return writeFlameGraph(w, name, root, p.amount)
	})); err != nil {
		return err
	}
	writeTop(out, root, p.amount)
	fmt.Fprintf(out, "  flame graph: %s\n  %s\n", stem+".html", shellquote.Join("go", "tool", "pprof", stem+".pprof"))
	return nil
}

func (p Plan) amount(value int64) string {
	if p.Kind == subject.Memory {
		return human.Size(float64(value))
	}
	return human.Duration(float64(value) / 1e9)
}

func writeTop(out io.Writer, root *frame, amount func(int64) string) {
	const shown = 8
	own := map[string]int64{}
	root.addOwn(own)
	names := slices.SortedFunc(maps.Keys(own), func(a, b string) int { return cmp.Or(cmp.Compare(own[b], own[a]), cmp.Compare(a, b)) })
	if len(names) == 0 {
		fmt.Fprintln(out, "  the profile has no samples")
	}
	for _, name := range names[:min(len(names), shown)] {
		fmt.Fprintf(out, "  %5.1f%% %9s  %s\n", 100*float64(own[name])/float64(root.total), amount(own[name]), name)
	}
}
