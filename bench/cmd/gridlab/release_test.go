package main

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/gridlab/bench/internal/catalog"
	"example.com/gridlab/bench/internal/engine/bisect"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/sys/checkout"
)

// These tests keep two promises: what a release offered keeps working, and what it
// stored keeps opening. The files were written by that release, and must never change.
const released = "testdata/release-7686186"

func releasedText(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(released, name))
	if err != nil || len(content) == 0 {
		t.Fatalf("%s: %v", name, err)
	}
	return string(content)
}

func output(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if status := run(args, catalog.Problems(), nil, &stdout, &stderr); status != 0 {
		t.Fatalf("gridlab %v: exit status %d\n%s", args, status, stderr.String())
	}
	return stdout.String()
}

func TestReleasedBenchmarkNamesExist(t *testing.T) {
	listed := strings.Fields(output(t, "list"))
	for name := range strings.FieldsSeq(releasedText(t, "benchmarks.txt")) {
		if !slices.Contains(listed, name) {
			t.Errorf("%s is gone", name)
		}
	}
}

func TestReleasedCommandsAndFlagsExist(t *testing.T) {
	root := (&app{}).root()
	for line := range strings.Lines(releasedText(t, "flags.txt")) {
		words := strings.Fields(line)
		cmd, _, err := root.Find(words[:1])
		if err != nil {
			t.Fatal(err)
		}
		for _, flag := range words[1:] {
			if cmd.Flags().Lookup(flag) == nil {
				t.Errorf("%s --%s is gone", words[0], flag)
			}
		}
	}
}

func TestScriptsExistAndExplainThemselves(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the scripts need bash")
	}
	for _, name := range []string{"bench", "calibrate", "compare", "lint", "peers", "profile", "record", "search-record", "test"} {
		help, err := exec.Command("../../../scripts/"+name, "--help").Output()
		if err != nil || !strings.Contains(string(help), "Usage: scripts/"+name) {
			t.Errorf("scripts/%s --help: %v\n%s", name, err, help)
		}
	}
}

func TestAReleasedFolderOpensWhole(t *testing.T) {
	folder := filepath.Join(released, "folder")
	file, err := records.Load(folder, nil)
	if err != nil {
		t.Fatal(err)
	}
	values := 0
	for _, b := range file.Benchmarks {
		for _, samples := range b.Samples {
			values += len(samples.Values)
		}
	}
	// Three benchmarks have five units each, in six rounds.
	if values != 3*5*6 || !file.Paired() || len(file.Damage) > 0 {
		t.Errorf("%d values, paired %v, damage %v", values, file.Paired(), file.Damage)
	}
	expectWholeRun(t, file, filepath.Join(folder, "run.json"))
	report := output(t, "report", folder, "--out", t.TempDir())
	// These figures are as the release printed them.
	for _, want := range []string{
		`slice_bfs +10.4 µs +±28% +33.7× +\[27.2, 41.9\] +slower +1.04 ns +12 KiB +3 +5.7 MiB`, `\(2 threads\) +grow_auto +2.50 ms`,
		`dense +skipped: a 2952175607×2941249682 box`, `analytic wins`, `Noise floor: ±103.3%`, `impl=analytic: 0.900× \[0.665, 1.22\]`,
	} {
		if !regexp.MustCompile(want).MatchString(report) {
			t.Errorf("no %s in\n%s", want, report)
		}
	}
	if diff := output(t, "diff", folder, folder, "--fail-above", "5%"); !strings.Contains(diff, "passed") {
		t.Error(diff)
	}
}

func expectWholeRun(t *testing.T, file *records.File, path string) {
	t.Helper()
	stored, errStored := os.ReadFile(path)
	written, errWritten := json.MarshalIndent(file.Run, "", "\t")
	if err := errors.Join(errStored, errWritten); err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(stored)) {
		if kept := strings.Trim(line, "\t,\n"); !strings.Contains(string(written), kept) {
			t.Errorf("%s lost %s", path, kept)
		}
	}
}

func TestAReleasedComparisonOpensWhole(t *testing.T) {
	const folder = "testdata/release-a7e38c9"
	for _, side := range []string{"old", "new"} {
		file, err := records.Load(filepath.Join(folder, side+".txt"), nil)
		if err != nil {
			t.Fatal(err)
		}
		expectWholeRun(t, file, filepath.Join(folder, side+".json"))
	}
	report := output(t, "report", folder, "--out", t.TempDir())
	// These are as the release printed them.
	for _, want := range []string{
		`Sum-2 +55.5 ns +±39% +146 ns +±43% +\+190.7% +\[\+140.9%, \+250.8%\] +6 +slower`, `B/op 64 → 256 \(\+300.0%`,
		`only in old: BenchmarkGone-2`, `only in new: BenchmarkFresh-2`, `skipped in old: BenchmarkSkips`, `1 slower, 1 failed; 1 worse in B/op`,
		`failed in new: BenchmarkBreaks: failed: shop_test.go:13: too large`, `3 benchmarks were not compared, nor 1 new benchmark`,
	} {
		if !regexp.MustCompile(want).MatchString(report) {
			t.Errorf("no %s in\n%s", want, report)
		}
	}
}

func TestReleasedShardsAndColumnsOpenWhole(t *testing.T) {
	shards := []string{"testdata/release-f9685ca/shard1", "testdata/release-f9685ca/shard2"}
	for _, shard := range shards {
		for _, side := range []string{"old", "new", "new2"} {
			file, err := records.Load(filepath.Join(shard, side+".txt"), nil)
			if err != nil {
				t.Fatal(err)
			}
			expectWholeRun(t, file, filepath.Join(shard, side+".json"))
		}
	}
	report := output(t, "report", shards[0], shards[1], "--out", t.TempDir())
	// These are as the release printed them.
	for _, want := range []string{
		`HEAD FAST= .* HEAD FAST=1 `, `Sum +100 ns .* 150 ns +\+50.0% .* slower +75.0 ns +-25.0% .* faster`, `Sort +300 ns .* 450 ns .* 225 ns`,
		`Find +7.00 ns .* same +3.50 ns +-50.0%`, `geomean +\+31.0% .* -34.5%`, `full-length samples in turns`,
	} {
		if !regexp.MustCompile(want).MatchString(report) {
			t.Errorf("no %s in\n%s", want, report)
		}
	}
}

func TestAReleasedBisectionNeedsNoNewSamples(t *testing.T) {
	const folder = "testdata/release-f9685ca/bisect"
	var stored struct {
		Identity string
		Entries  []struct{ Question bisect.Question }
	}
	text, err := os.ReadFile(filepath.Join(folder, records.JournalFile))
	if err := errors.Join(err, json.Unmarshal(text, &stored)); err != nil {
		t.Fatal(err)
	}
	search := bisect.Search{Above: 0.05}
	// Its split had every commit.
	for _, hash := range stored.Entries[1].Question.Commits {
		search.Commits = append(search.Commits, checkout.Commit{Hash: hash})
	}
	// There is no lab, so a question that the journal lacks would panic.
	journal, err := bisect.OpenJournal(nil, folder, stored.Identity, "")
	if err != nil {
		t.Fatal(err)
	}
	found, err := search.Run(t.Context(), journal)
	if err != nil || len(found.Steps) != 1 || !strings.HasPrefix(found.Steps[0].Commit.Hash, "4180d7592887") {
		t.Errorf("%v, %+v", err, found.Steps)
	}
}
