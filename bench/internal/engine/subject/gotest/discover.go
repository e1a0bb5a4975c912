package gotest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
)

// Discover finds the benchmarks of a linked package that its flags choose. Sub-benchmarks
// have no names until they run, so it runs each once. One that fails, crashes, hangs or
// skips is in the list too, and its Check says so. If the binary dies outside any
// benchmark, the list has one named [wholePackage].
func (p *Package) Discover(ctx context.Context) ([]*Benchmark, error) {
	flags := p.tree.Flags
	var all []*Benchmark
	listed := map[string]bool{}
	skip := slices.DeleteFunc([]string{flags.Skip}, func(pattern string) bool { return pattern == "" })
	suspects := map[string]bool{}
	for {
		d := &discovery{pkg: p}
		args := []string{"-test.v=test2json", "-test.benchtime=1x", "-test.bench=" + cmp.Or(flags.Bench, "."), "-test.skip=" + strings.Join(skip, "|"), "-test.cpu=" + flags.cpus}
		run, err := p.run(ctx, proc.Command{Timeout: flags.timeout(), Line: d.read}, args...)
		if err != nil {
			return nil, err
		}
		if !d.ended && d.running == "" && isUsageError(d.complaint.first) {
			return nil, fmt.Errorf("%s: %s", p.ImportPath, d.complaint.first)
		}
		// If the binary died, it is started again without the benchmark that is to blame.
		switch {
		case d.ended:
		case d.complaint.crash != "" && !suspects[d.running]:
			// A panic takes a moment, in which the next benchmarks may start. So the last
			// ones are left to their own Check, and this one gets a second chance.
			const racing = 3
			suspects[d.running] = true
			for _, b := range d.benchmarks[max(len(d.benchmarks)-racing, 0):] {
				skip = append(skip, exactly(b.name))
			}
		default:
			d.ended = d.running == "" || slices.Contains(skip, exactly(d.running))
			d.add(cmp.Or(d.running, wholePackage), 0, d.complaint.dropped(run, flags.timeout()))
			skip = append(skip, exactly(d.running))
		}
		for _, b := range d.benchmarks {
			if !listed[b.fullName()] {
				listed[b.fullName()], all = true, append(all, b)
			}
		}
		if d.ended {
			return all, nil
		}
	}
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
	benchmarks []*Benchmark
	// running is the last benchmark that started, or its parent once it has ended.
	running string
	// result is the last line that looked like the running benchmark's result.
	result    string
	ended     bool
	complaint complaint
}

const mark = "\x16"

// read reports whether the line shows progress.
func (d *discovery) read(line string) bool {
	_, own, isOwn := strings.Cut(line, mark)
	if !isOwn {
		d.complaint.read(line)
		if _, ok := parseResult(line); ok {
			d.result = line
		}
		return false
	}
	words := append(strings.Fields(own), "", "", "")
	switch kind, name := words[0]+" "+words[1], words[2]; kind {
	case "=== RUN":
		d.running, d.result, d.complaint = name, "", complaint{}
	case "=== NAME":
		// With no name, this follows each result.
		if name == "" {
			d.addResult()
		}
	case "--- SKIP:":
		d.end(name, &subject.Dropped{Status: results.Skipped, Reason: cmp.Or(d.complaint.logged, "it called Skip")})
	case "--- FAIL:":
		// A parent fails with its sub-benchmark, which has been named already.
		if !slices.ContainsFunc(d.benchmarks, func(b *Benchmark) bool { return b.failed() && strings.HasPrefix(b.name, name+"/") }) {
			d.end(name, &subject.Dropped{Status: results.Failed, Reason: cmp.Or(d.complaint.logged, "it called Fail")})
		}
	case "PASS ", "FAIL ":
		d.ended = true
	}
	return true
}

func (d *discovery) addResult() {
	start := strings.LastIndex(d.result, d.running)
	if start < 0 || d.result == "" {
		return
	}
	suffix, _, _ := strings.Cut(d.result[start+len(d.running):], "\t")
	threads, _ := strconv.Atoi(strings.Trim(suffix, "- "))
	d.add(d.running, max(threads, 1), nil)
	d.result = ""
	// With a list of CPUs it runs again. Otherwise what goes wrong next is not its fault.
	if !strings.Contains(d.pkg.tree.Flags.cpus, ",") {
		d.running = parentOf(d.running)
	}
}

func (d *discovery) end(name string, dropped *subject.Dropped) {
	d.add(name, 0, dropped)
	d.running = parentOf(name)
}

func parentOf(name string) string { return name[:max(strings.LastIndex(name, "/"), 0)] }

func (d *discovery) add(name string, threads int, dropped *subject.Dropped) {
	d.benchmarks = append(d.benchmarks, &Benchmark{Package: d.pkg, name: name, threads: threads, dropped: dropped})
}
