package profiler

import (
	"bufio"
	"bytes"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/pprof/profile"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/scripted"
)

// recorded is a subject whose profile has the given stacks, innermost function first.
type recorded struct {
	*scripted.Subject
	stacks map[string]int64
}

func (r recorded) Profile(context.Context, subject.ProfileKind, subject.Slot) (subject.Profile, error) {
	p := &profile.Profile{PeriodType: &profile.ValueType{}, SampleType: []*profile.ValueType{{Type: "samples", Unit: "count"}, {Type: "cpu", Unit: "nanoseconds"}}}
	for stack, nanoseconds := range r.stacks {
		sample := &profile.Sample{Value: []int64{1, nanoseconds}}
		for name := range strings.FieldsSeq(stack) {
			id := uint64(len(p.Function) + 1)
			function := &profile.Function{ID: id, Name: "example.com/" + name, Filename: "/src/" + strings.Replace(name, ".", "/", 1)}
			location := &profile.Location{ID: id, Line: []profile.Line{{Function: function}}}
			p.Function, p.Location, sample.Location = append(p.Function, function), append(p.Location, location), append(sample.Location, location)
		}
		p.Sample = append(p.Sample, sample)
	}
	var data bytes.Buffer
	err := p.Write(&data)
	return subject.Profile{Data: data.Bytes(), Loop: "p.loop"}, err
}

func TestTopFunctionsFilesAndFailures(t *testing.T) {
	wrong := &scripted.Subject{Benchmark: "BenchmarkWrong", CheckErr: &subject.Dropped{Status: records.Wrong, Reason: "why"}}
	plan := Plan{Kind: subject.CPU, Dir: t.TempDir(), Subjects: []subject.Profiled{recorded{Subject: wrong}, recorded{
		scripted.Steady("BenchmarkSort/size=10/up", 1),
		map[string]int64{"p.less p.sort p.loop p.harness": 500, "p.less p.loop p.harness": 250, "p.sort[int] p.loop p.harness": 250},
	}}}
	var printed strings.Builder
	out := bufio.NewWriter(&printed)
	failures, err := plan.Run(t.Context(), out)
	if err != nil || out.Flush() != nil || failures != 1 {
		t.Fatal(failures, err)
	}
	if !regexp.MustCompile(`wrong answer: why\n.*\n +75.0% +750 ns/op +p.less\n +25.0% +250 ns/op +p.sort\n`).MatchString(printed.String()) {
		t.Error(printed.String())
	}
	page, err := os.ReadFile(filepath.Join(plan.Dir, "Sort-10-up.cpu.html"))
	if err != nil || !bytes.Contains(page, []byte("p.sort: 750 ns, 75.0%")) || bytes.Contains(page, []byte("harness")) {
		t.Errorf("%v\n%s", err, page)
	}
	if _, err := plan.Run(t.Context(), out); err == nil {
		t.Error("the profiles were overwritten")
	}
}
