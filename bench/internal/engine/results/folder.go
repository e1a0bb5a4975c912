package results

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"example.com/gridlab/bench/internal/sys/atomicfile"
	"example.com/gridlab/bench/internal/sys/textio"
)

// The files of a result folder.
const (
	SamplesFile = "bench.txt"
	RunFile     = "run.json"
	ReportFile  = "report.html"
)

// NewLocalDir makes a folder under results/local that is named for the time.
func NewLocalDir(prefix string) (string, error) {
	stem := filepath.Join("results", "local", prefix+time.Now().Format("20060102-150405"))
	err := os.MkdirAll(filepath.Dir(stem), 0o777)
	for i, dir := 2, stem; err == nil; i, dir = i+1, fmt.Sprintf("%s-%d", stem, i) {
		err = os.Mkdir(dir, 0o777)
		if err == nil {
			return dir, nil
		}
		if errors.Is(err, fs.ErrExist) {
			err = nil
		}
	}
	return "", err
}

// Folder is a result folder that is being written. What it is given reaches the
// disk at once, so that it outlives a crash.
type Folder struct {
	Dir    string
	Run    *Run
	file   *os.File
	writer sampleWriter
}

// Create starts a result folder, and refuses one that holds a run already.
func Create(dir string, run Run) (*Folder, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make the folder %s: %w", dir, textio.Cause(err))
	}
	for _, name := range []string{SamplesFile, RunFile, ReportFile} {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return nil, fmt.Errorf("%s already holds %s, and a run is never overwritten; choose another --out", dir, name)
		}
	}
	file, err := os.OpenFile(filepath.Join(dir, SamplesFile), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	run.Format = Format
	f := &Folder{Dir: dir, Run: &run, file: file, writer: newSampleWriter(file, &run)}
	return f, f.SaveRun()
}

// Add appends a sample.
func (f *Folder) Add(s Sample) error { return f.writer.write(s) }

// SaveRun writes f.Run.
func (f *Folder) SaveRun() error {
	return atomicfile.Write(filepath.Join(f.Dir, RunFile), func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "\t")
		return encoder.Encode(f.Run)
	})
}

// Close replaces the samples that were added with the ones to keep, in their order.
func (f *Folder) Close(kept []Sample) error {
	return cmp.Or(f.file.Close(), f.SaveRun(), atomicfile.Write(f.file.Name(), func(w io.Writer) error {
		writer := newSampleWriter(w, f.Run)
		for _, s := range kept {
			if err := writer.write(s); err != nil {
				return err
			}
		}
		return nil
	}))
}
