package records

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/perf/benchfmt"
)

func TestAFolderIsReadableAtAnyTimeAndNeverOverwritten(t *testing.T) {
	dir := t.TempDir()
	folder, err := Create(dir, NewRun("the command"))
	if err == nil {
		err = folder.Add(Sample{Package: "p", Name: "BenchmarkA", Round: 1, Iterations: 3, Values: []benchfmt.Value{{Value: 2e9, Unit: "ns/op"}}})
	}
	if err != nil {
		t.Fatal(err)
	}
	file, err := Load(dir, nil)
	if err != nil || file.Run.Command != "the command" || file.Run.Complete || !file.Paired() || file.Benchmarks[0].Samples[UnitTime].Values[0] != 2 {
		t.Errorf("%+v, %v", file, err)
	}
	if _, err := Create(dir, NewRun("another")); err == nil {
		t.Error("a second run was let in")
	}
	if err := folder.Close(true); err != nil {
		t.Fatal(err)
	}

	// The RunFile does not belong to these samples.
	stranger := filepath.Join(dir, "other.txt")
	if err := os.WriteFile(stranger, []byte(RunKey+": another\n"+clean), 0o666); err != nil {
		t.Fatal(err)
	}
	if file, err := Load(stranger, nil); err != nil || file.Run.Command != "" || !file.Run.Complete || file.Run.Machine.CPU != "Fast" {
		t.Errorf("%+v, %v", file, err)
	}
}
