package records

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/gridlab/bench/internal/sys/textio"
)

// samplesPath returns path, or the samples' file in it if it is a folder. Of a comparison, that is the first new side's.
func samplesPath(path string) string {
	if columns := Columns(path); columns != nil {
		return columns[1]
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return filepath.Join(path, SamplesFile)
	}
	return path
}

// Load reads a result folder or a benchmark file. If a run file lies beside the samples
// and belongs to them, it becomes the file's Run. Samples whose configuration differs only in
// the ignored keys are pooled.
func Load(path string, stdin io.Reader, ignored ...string) (*File, error) {
	path = samplesPath(path)
	file, err := textio.Read(path, stdin, func(r *textio.Reader) (*File, error) { return readIgnoring(r, ignored) })
	if err != nil || path == "-" || !file.Paired() && len(file.Benchmarks) > 0 {
		return file, err
	}
	run, err := textio.Read(runPath(path), nil, readRun)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, err
	case run.ID == file.RunID(), len(file.Config[RunKey]) == 0 && (filepath.Base(path) == SamplesFile || columnFile().MatchString(filepath.Base(path))):
		file.Run, file.Config[RunKey] = *run, []string{run.ID}
		file.marks.describe(&file.Run)
	}
	return file, nil
}

// Columns returns the paths of the samples in a comparison's folder, or nil if it is none. If
// some are missing, that is for their reader to report.
func Columns(dir string) (paths []string) {
	has := func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	}
	for i := 0; i == 0 || has(ColumnFile(i)) || has(runPath(ColumnFile(i))); i++ {
		paths = append(paths, filepath.Join(dir, ColumnFile(i)))
	}
	if len(paths) < 2 || has(SamplesFile) && !has(runPath(ColumnFile(1))) {
		return nil
	}
	return paths
}

func readRun(r *textio.Reader) (*Run, error) {
	var text []byte
	for r.Next() {
		text = append(text, r.Line()...)
	}
	if r.Err() != nil {
		return nil, r.Err()
	}
	var run Run
	if err := json.Unmarshal(text, &run); err != nil {
		return nil, fmt.Errorf("%s: %w", r.Name(), err)
	}
	if run.Format != Format {
		return nil, fmt.Errorf("%s: it has format %d, and this gridlab reads format %d", r.Name(), run.Format, Format)
	}
	return &run, nil
}

// ReportPath returns where the page for source goes: into dir, or else beside it. It
// takes source's name if ReportFile there would be another run's.
func ReportPath(source, dir string) string {
	source = samplesPath(source)
	dir = cmp.Or(dir, filepath.Dir(source))
	own, _ := os.Stat(source)
	if resident, err := os.Stat(filepath.Join(dir, SamplesFile)); err == nil && !os.SameFile(own, resident) {
		return filepath.Join(dir, filepath.Base(source)+"."+ReportFile)
	}
	return filepath.Join(dir, ReportFile)
}
