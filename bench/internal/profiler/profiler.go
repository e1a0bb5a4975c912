// Package profiler profiles benchmarks, and shows where their time or memory goes.
package profiler

import (
	"bufio"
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

	"example.com/gridlab/bench/internal/atomicfile"
	"example.com/gridlab/bench/internal/measure"
	"example.com/gridlab/bench/internal/report"
	"example.com/gridlab/bench/internal/results"
	"example.com/gridlab/bench/internal/suite"
	"example.com/gridlab/bench/internal/textio"
)

// Plan is a set of benchmarks to profile.
type Plan struct {
	measure.Timing
	Kind       measure.ProfileKind
	Groups     []suite.Group
	Executable string
	Dir        string
}

// Run checks and profiles each benchmark, and prints what it found. It returns how
// many contenders failed.
func (p Plan) Run(ctx context.Context, out *bufio.Writer) (failures int, err error) {
	if err := p.claimDir(); err != nil {
		return 0, err
	}
	scratch, err := os.MkdirTemp("", "gridlab-")
	if err != nil {
		return 0, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	for _, group := range p.Groups {
		built, err := measure.Build(group, scratch)
		if err != nil {
			return failures, err
		}
		for _, contender := range group.Contenders {
			subject := &measure.Subject{Built: built, Contender: contender.Name, Executable: p.Executable}
			fmt.Fprintln(out, subject.Name())
			if err := out.Flush(); err != nil {
				return failures, err
			}
			outcome, err := p.profile(ctx, subject, scratch, out)
			if err != nil {
				return failures, err
			}
			if outcome != nil {
				fmt.Fprintf(out, "  %s: %s\n", outcome.Status, textio.Printable(outcome.Reason))
				if outcome.Status != results.Skipped {
					failures++
				}
			}
		}
	}
	return failures, nil
}

func (p Plan) stem(benchmark string) string {
	name := strings.NewReplacer("Benchmark", "", "/case=", "-", "/n=", "-", "/impl=", "-").Replace(benchmark)
	return filepath.Join(p.Dir, name+"."+string(p.Kind))
}

func (p Plan) claimDir() error {
	for _, group := range p.Groups {
		for _, contender := range group.Contenders {
			path := p.stem(group.Core.Benchmark(group.Case, contender.Name)) + ".pprof"
			if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
				return fmt.Errorf("cannot write %s: %w", path, cmp.Or(textio.Cause(err), errors.New("it exists; choose another --out")))
			}
		}
	}
	return os.MkdirAll(p.Dir, 0o777)
}

func (p Plan) profile(ctx context.Context, subject *measure.Subject, scratch string, out io.Writer) (*results.Outcome, error) {
	outcome, err := subject.Check(ctx, p.Timing)
	if outcome == nil && err == nil {
		_, outcome, err = subject.Time(ctx, p.Timing, measure.Job{Profile: p.Kind, ProfileDir: scratch})
	}
	if outcome != nil || err != nil {
		return outcome, err
	}
	// pkg/profile ignores write errors, so the file is parsed before it is believed.
	data, err := os.ReadFile(filepath.Join(scratch, string(p.Kind)+".pprof"))
	if err != nil {
		return nil, err
	}
	parsed, err := profile.ParseData(data)
	if err != nil {
		return nil, fmt.Errorf("the profile of %s: %w", subject.Name(), err)
	}
	root, amount, stem := callTree(parsed), p.amount, p.stem(subject.Name())
	if err := cmp.Or(atomicfile.WriteBytes(stem+".pprof", data), atomicfile.Write(stem+".html", func(w io.Writer) error {
		return writeFlameGraph(w, subject.Name(), root, amount)
	})); err != nil {
		return nil, err
	}
	writeTop(out, root, amount)
	fmt.Fprintf(out, "  flame graph: %s\n  %s\n", stem+".html", shellquote.Join("go", "tool", "pprof", stem+".pprof"))
	return nil, nil
}

func (p Plan) amount(value int64) string {
	if p.Kind == measure.Memory {
		return report.Size(float64(value))
	}
	return report.Duration(float64(value) / 1e9)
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
