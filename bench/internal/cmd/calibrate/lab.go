package main

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/sys/proc"
)

//go:embed testdata/*.go
var module embed.FS

var benchmarks = []string{"Compute", "Branch", "Allocate", "Sleep", "Parallel", "WarmUp", "State/read", "Processors", "Background", "Lock"}

// change is an edit to the module, with the ratio of new time to old that it causes.
type change struct {
	from, to string
	ratio    float64
}

var (
	slower  = change{"Pieces = 100", "Pieces = 110", 1.1}
	slight  = change{"Pieces = 100", "Pieces = 103", 1.03}
	comment = change{"func repeat", "// This is only a comment.\nfunc repeat", 1}
	// The linker keeps this code, since it cannot know that it never runs.
	deadCode = change{"func repeat", "func init() {\n\tif Pieces < 0 {\n\t\tprintln(time.Now().AddDate(Pieces, 2, 3).ISOWeek())\n\t}\n}\n\nfunc repeat", 1}
	none     = change{ratio: 1}
)

// lab is a git repository with the module in it, and the programs that measure it.
type lab struct{ dir, gridlab, benchstat string }

func (l lab) repository() string { return filepath.Join(l.dir, "work") }

// run returns a program's output. A gate that does not pass has given a verdict, and no error.
func (l lab) run(ctx context.Context, args ...string) (output []byte, failed bool, err error) {
	env := []string{
		"GOWORK=off", "TMPDIR=" + l.dir, "WORK_LOCK=" + filepath.Join(l.dir, "lock"),
		fmt.Sprint("WORK_PROCESSORS=", runtime.NumCPU(), runtime.GOMAXPROCS(0)),
	}
	result, err := proc.Run(ctx, proc.Command{Args: args, Dir: l.repository(), Env: env, MaxOutput: 1 << 20})
	failed = args[0] == l.gridlab && (result.Status == "exit status 1" || bytes.Contains(result.Output, []byte(`"gate": "unjudged"`)))
	if err == nil && result.Ending != proc.Finished && !failed {
		err = fmt.Errorf("%s: %s: %s", args[0], result.Status, result.Errors)
	}
	return result.Output, failed, err
}

func (l lab) create(ctx context.Context) error {
	files, err := fs.Sub(module, "testdata")
	if err != nil {
		return err
	}
	err = cmp.Or(os.CopyFS(l.repository(), files), os.WriteFile(filepath.Join(l.repository(), "go.mod"), []byte("module example.com/work\n\ngo 1.26\n"), 0o666))
	for _, command := range []string{"git init -q", "git add .", "git -c user.name=calibrate -c user.email= -c commit.gpgsign=false commit -qm old --no-verify"} {
		if err == nil {
			_, _, err = l.run(ctx, strings.Fields(command)...)
		}
	}
	return err
}

func (l lab) apply(c change) error {
	source, err := module.ReadFile("testdata/work.go")
	if err == nil && !bytes.Contains(source, []byte(c.from)) {
		err = fmt.Errorf("the module has no %q to change", c.from)
	}
	return cmp.Or(err, os.WriteFile(filepath.Join(l.repository(), "work.go"), bytes.Replace(source, []byte(c.from), []byte(c.to), 1), 0o666))
}

// outcome is what compare says of one benchmark's time.
type outcome struct {
	Name, Unit, Verdict string
	Ratio, Low, High    float64
	Regression          bool
	method              string
}

func (o outcome) halfWidth() float64 { return (o.High - o.Low) / 2 / o.Ratio }

// compare returns the outcome of each benchmark, and whether the gate failed, for whatever unit.
func (l lab) compare(ctx context.Context, c change, flags ...string) (times map[string]outcome, failed bool, err error) {
	out := filepath.Join(l.dir, "out")
	if err := errors.Join(l.apply(c), os.RemoveAll(out)); err != nil {
		return nil, false, err
	}
	output, failed, err := l.run(ctx, append([]string{l.gridlab, "compare", "HEAD", "--all", "--format", "json", "--out", out}, flags...)...)
	var found struct {
		Comparisons []outcome
		Methods     []records.Method
	}
	if err := cmp.Or(err, json.Unmarshal(output, &found)); err != nil {
		return nil, false, err
	}
	methods := map[string]string{}
	for _, m := range found.Methods {
		methods[m.Benchmark] = m.How
	}
	times = map[string]outcome{}
	for _, o := range found.Comparisons {
		name, _, _ := strings.Cut(strings.TrimPrefix(o.Name, "Benchmark"), "-")
		if o.method = methods[o.Name]; o.Unit == "sec/op" && slices.Contains(benchmarks, name) {
			times[name] = o
		}
	}
	if len(times) == 0 {
		return nil, false, fmt.Errorf("compare measured nothing: %s", output)
	}
	return times, failed, nil
}

// defaultRun times gridlab run on the built-in cases.
func (l lab) defaultRun(ctx context.Context) (noiseFloor float64, elapsed time.Duration, err error) {
	started := time.Now()
	output, failed, err := l.run(ctx, l.gridlab, "run", "--format", "json", "--out", filepath.Join(l.dir, "run"))
	if failed {
		err = errors.New("a contender failed in gridlab run")
	}
	var found struct {
		NoiseFloor float64 `json:"noise_floor"`
	}
	err = cmp.Or(err, json.Unmarshal(output, &found))
	return found.NoiseFloor, time.Since(started), err
}

// trial is one change to one benchmark, as one tool saw it.
type trial struct {
	benchmark string
	change    change
	// outcome has only the time's verdict, and failed that of the whole run.
	outcome
	failed  bool
	elapsed time.Duration
}

// function returns the name that chooses a benchmark together with its siblings.
func function(benchmark string) string {
	name, _, _ := strings.Cut(benchmark, "/")
	return name
}

func (l lab) try(ctx context.Context, c change, benchmark, method string) (trial, error) {
	started := time.Now()
	threshold := "5%"
	// A slowdown is to be caught by its time. Its allocations would end the run before that.
	if c == slower {
		threshold = "sec/op=5%"
	}
	times, failed, err := l.compare(ctx, c, "--bench", function(benchmark), "--fail-above", threshold, "--method", method)
	return trial{benchmark, c, times[benchmark], failed, time.Since(started)}, err
}

// oneAfterTheOther is the usual way: go test on each side, and then benchstat.
func (l lab) oneAfterTheOther(ctx context.Context, c change, benchmark string, elapsed time.Duration) (outcome, error) {
	// go test takes about a quarter longer than its benchtime.
	const count = 10
	benchtime := elapsed * 4 / 5 / (2 * count)
	files := []string{filepath.Join(l.dir, "old.txt"), filepath.Join(l.dir, "new.txt")}
	for i, side := range []change{none, c} {
		if err := l.apply(side); err != nil {
			return outcome{}, err
		}
		output, _, err := l.run(ctx, "go", "test", "-run=^$", "-bench="+function(benchmark), fmt.Sprint("-count=", count), fmt.Sprint("-benchtime=", benchtime))
		if err := cmp.Or(err, os.WriteFile(files[i], output, 0o666)); err != nil {
			return outcome{}, err
		}
	}
	table, _, err := l.run(ctx, l.benchstat, "-format=csv", files[0], files[1])
	if err != nil {
		return outcome{}, err
	}
	return readBenchstat(table, benchmark)
}

// readBenchstat takes for a regression what benchstat finds significant and above 5%.
func readBenchstat(table []byte, benchmark string) (outcome, error) {
	const oldColumn, newColumn, changeColumn = 1, 3, 5
	reader := csv.NewReader(bytes.NewReader(table))
	reader.FieldsPerRecord = -1
	records, err := reader.ReadAll()
	i := slices.IndexFunc(records, func(r []string) bool { return len(r) > changeColumn && strings.HasPrefix(r[0], benchmark) })
	if err != nil || i < 0 {
		return outcome{}, fmt.Errorf("no %s in benchstat's table: %s", benchmark, table)
	}
	before, errBefore := strconv.ParseFloat(records[i][oldColumn], 64)
	after, errAfter := strconv.ParseFloat(records[i][newColumn], 64)
	return outcome{Ratio: after / before, Regression: records[i][changeColumn] != "~" && after/before > 1.05}, cmp.Or(errBefore, errAfter)
}
