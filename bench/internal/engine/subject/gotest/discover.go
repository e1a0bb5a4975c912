package gotest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
)

// Discover finds the benchmarks of a linked package that its flags choose. Sub-benchmarks
// have no names until they run, so it runs each once. One that fails, crashes, hangs or
// skips is in the list too, with its Trouble. If the package is broken, or its binary dies
// outside any benchmark, the list has one named [wholePackage]. found is told of each as it goes,
// and perhaps more than once.
func Discover(ctx context.Context, built *build.Package, found func(*Benchmark)) (*Package, error) {
	p := &Package{Package: built, Units: benchfmt.UnitMetadataMap{}}
	defer p.Watch(found)()
	if p.Broken != "" {
		p.Benchmarks = append(p.Benchmarks, p.newBenchmark(wholePackage, 0, &subject.Dropped{Status: records.Failed, Reason: "it does not build: " + p.Broken}))
		return p, nil
	}
	// One iteration may be too few for a benchmark's own checks. So it skips only if it does
	// so in a longer run, and fails only if it does so at full length.
	flags := p.Tree.Flags
	lengths := []subject.Benchtime{{Count: 1}, cmp.Or(flags.Benchtime, subject.Benchtime{Duration: ShortestSample}), flags.FullLength()}
	for i, length := range slices.Compact(lengths) {
		if err := p.discover(ctx, length); err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(p.Benchmarks, func(b *Benchmark) bool { return !b.hung() && (b.Failed() || !b.Runs() && i == 0) }) {
			break
		}
	}
	for i, b := range p.Benchmarks {
		b.Place = i
	}
	return p, nil
}

// discover lists the benchmarks anew. Those that have hung are not tried again.
func (p *Package) discover(ctx context.Context, length subject.Benchtime) error {
	timeout := p.allowance(p.Benchmarks, length, 0)
	hung := slices.DeleteFunc(slices.Clone(p.Benchmarks), func(b *Benchmark) bool { return !b.hung() })
	p.Benchmarks, p.Units = nil, benchfmt.UnitMetadataMap{}
	var skip []string
	for _, b := range hung {
		skip = append(skip, b.name)
	}
	listed, suspects := map[string]bool{}, map[string]bool{}
	for ended := false; !ended; {
		d := &discovery{pkg: p, length: length}
		args := append(p.choosing(skip), "-test.v=test2json")
		run, err := p.run(ctx, invocation{args: args, length: length, timeout: timeout, line: d.read})
		if err != nil {
			return err
		}
		if !d.ended && d.running == "" && isUsageError(d.complaint.first) {
			return fmt.Errorf("%s: %s", p.ImportPath, d.complaint.first)
		}
		// If the binary died, it is started again without the benchmark that is to blame.
		switch ended = d.ended; {
		case ended:
		case !d.began && run.Ending == proc.Finished:
			ended = true
			d.add(wholePackage, 0, &subject.Dropped{Status: records.Skipped, Reason: "it exited with 0 before any benchmark"})
		case d.complaint.crash != "" && !suspects[d.running]:
			// A panic takes a moment, in which the next benchmarks may start. So the last
			// ones are left to their samples, and this one gets a second chance.
			const racing = 3
			suspects[d.running] = true
			for _, b := range d.benchmarks[max(len(d.benchmarks)-racing, 0):] {
				skip = append(skip, b.name)
			}
		default:
			ended = d.running == "" || slices.Contains(skip, d.running)
			d.add(cmp.Or(d.running, wholePackage), 0, d.complaint.dropped(run, timeout))
			skip = append(skip, d.running)
		}
		for _, b := range d.benchmarks {
			if !listed[b.fullName()] {
				listed[b.fullName()], p.Benchmarks = true, append(p.Benchmarks, b)
			}
		}
	}
	p.Benchmarks = append(p.Benchmarks, slices.DeleteFunc(hung, func(b *Benchmark) bool { return listed[b.fullName()] })...)
	return nil
}

// isUsageError recognises the complaints of packages flag and testing about arguments.
func isUsageError(line string) bool {
	starts := []string{"flag provided but not defined", "flag needs an argument", "invalid value ", "invalid boolean ", "testing: invalid "}
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(line, start) })
}

// wholePackage stands for all the benchmarks of a package whose binary dies by itself.
const wholePackage = "TestMain"

// discovery reads the output of one run. With -test.v=test2json, package testing starts
// its own lines with a mark, so that nothing that a benchmark prints is taken for one.
type discovery struct {
	pkg        *Package
	length     subject.Benchtime
	benchmarks []*Benchmark
	// running is the last benchmark that started, or its parent once it has ended.
	running string
	started time.Time
	// result is the last line that looked like the running benchmark's result.
	result       string
	began, ended bool
	complaint    complaint
}

// cutMark parts a line of package testing's own into words such as "=== RUN", and a name.
func cutMark(line string) (kind, name string, isOwn bool) {
	const mark = "\x16"
	_, own, isOwn := strings.Cut(line, mark)
	words := append(strings.Fields(own), "", "", "")
	return words[0] + " " + words[1], words[2], isOwn
}

// read reports whether the line shows progress.
func (d *discovery) read(line string) bool {
	kind, name, isOwn := cutMark(line)
	if !isOwn {
		d.complaint.read(line)
		if _, ok := parseResult(line); ok {
			d.result = line
		}
		d.readUnit(line)
		return false
	}
	if name != "" && !strings.HasPrefix(name, "Benchmark") {
		// After a test that fails, package testing runs no benchmark.
		if kind == "--- FAIL:" {
			d.add(wholePackage, 0, &subject.Dropped{Status: records.Failed, Reason: name + ": " + cmp.Or(d.complaint.logged, "it called Fail")})
		}
		return true
	}
	switch kind {
	case "=== RUN":
		d.running, d.started, d.began, d.result, d.complaint = name, time.Now(), true, "", complaint{}
	case "=== NAME":
		// With no name, this follows each result.
		if name == "" {
			d.addResult()
		}
	case "--- SKIP:":
		d.end(name, &subject.Dropped{Status: records.Skipped, Reason: cmp.Or(d.complaint.logged, "it called Skip")})
	case "--- FAIL:":
		// After the first iteration, the name has GOMAXPROCS at its end.
		if strings.HasPrefix(name, d.running+"-") {
			name = d.running
		}
		// A parent fails with its sub-benchmark, which has been named already.
		if !slices.ContainsFunc(d.benchmarks, func(b *Benchmark) bool { return b.Failed() && strings.HasPrefix(b.name, name+"/") }) {
			d.end(name, &subject.Dropped{Status: records.Failed, Reason: cmp.Or(d.complaint.logged, "it called Fail")})
		}
	case "PASS ", "FAIL ":
		d.ended = true
	}
	return true
}

// readUnit takes in a line such as "Unit hits/op better=higher". The first word on a unit stands.
func (d *discovery) readUnit(line string) {
	if !strings.HasPrefix(line, "Unit ") {
		return
	}
	for reader := benchfmt.NewReader(strings.NewReader(line), ""); reader.Scan(); {
		if unit, ok := reader.Result().(*benchfmt.UnitMetadata); ok && d.pkg.Units[unit.UnitMetadataKey] == nil {
			d.pkg.Units[unit.UnitMetadataKey] = unit
		}
	}
}

func (d *discovery) addResult() {
	start := strings.LastIndex(d.result, d.running)
	if start < 0 || d.result == "" {
		return
	}
	suffix, _, _ := strings.Cut(d.result[start+len(d.running):], "\t")
	threads, _ := strconv.Atoi(strings.Trim(suffix, "- "))
	d.add(d.running, max(threads, 1), nil)
	b := d.benchmarks[len(d.benchmarks)-1]
	b.discovered, _ = parseResult(d.result)
	if d.length.Count == 0 {
		b.pace = paceOf(b.discovered, time.Since(d.started), d.length)
	}
	d.result = ""
	// With a list of CPUs it runs again. Otherwise what goes wrong next is not its fault.
	if !d.pkg.Tree.Flags.HasCPUList() {
		d.running = parentOf(d.running)
	}
}

func (d *discovery) end(name string, dropped *subject.Dropped) {
	d.add(name, 0, dropped)
	d.running = parentOf(name)
}

func parentOf(name string) string { return name[:max(strings.LastIndex(name, "/"), 0)] }

func (d *discovery) add(name string, threads int, dropped *subject.Dropped) {
	b := d.pkg.newBenchmark(name, threads, dropped)
	d.benchmarks = append(d.benchmarks, b)
	b.tellWatcher()
}

func (p *Package) newBenchmark(name string, threads int, dropped *subject.Dropped) *Benchmark {
	b := &Benchmark{Package: p, name: name, threads: threads, dropped: dropped}
	b.Row = records.Name{Package: p.Row, Benchmark: b.fullName()}
	return b
}
