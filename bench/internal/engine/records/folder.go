package records

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/sys/atomicfile"
	"example.com/gridlab/bench/internal/sys/textio"
)

// The files of a result folder. That of a comparison has a [ColumnFile] for each column in
// place of SamplesFile, each with a run file of its own.
const (
	SamplesFile = "bench.txt"
	RunFile     = "run.json"
	ReportFile  = "report.html"
	// JournalFile has all the samples of a bisection.
	JournalFile = "bisect.json"
)

// ColumnFile names the samples of a column: old.txt, new.txt, new2.txt and so on.
func ColumnFile(column int) string {
	if column < 2 {
		return []string{"old.txt", "new.txt"}[column]
	}
	return fmt.Sprintf("new%d.txt", column)
}

var columnFile = textio.Pattern(`^(old|new\d*)\.txt$`)

// runPath returns where the run of a samples' file is described.
func runPath(samples string) string {
	if columnFile().MatchString(filepath.Base(samples)) {
		return strings.TrimSuffix(samples, ".txt") + ".json"
	}
	return filepath.Join(filepath.Dir(samples), RunFile)
}

// NewLocalDir makes a folder under results/local that is named for the time.
func NewLocalDir(prefix string) (string, error) {
	return newDir(filepath.Join("results", "local"), prefix)
}

// NewCacheDir makes such a folder in the user's cache, and so leaves their project alone.
func NewCacheDir(prefix string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("%w; name a folder with --out", err)
	}
	return newDir(filepath.Join(cache, "gridlab"), prefix)
}

func newDir(parent, prefix string) (string, error) {
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return "", err
	}
	stem := filepath.Join(parent, prefix+time.Now().Format("20060102-150405"))
	for i, dir := 2, stem; ; i, dir = i+1, fmt.Sprintf("%s-%d", stem, i) {
		if err := os.Mkdir(dir, 0o777); !errors.Is(err, fs.ErrExist) {
			return dir, err
		}
	}
}

// CheckFree fails if dir holds a run already, or is no folder.
func CheckFree(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot make the folder %s: %w", dir, textio.Cause(err))
	}
	for _, entry := range entries {
		// Some file systems ignore case.
		name := strings.ToLower(entry.Name())
		if slices.Contains([]string{SamplesFile, RunFile, ReportFile, JournalFile, EditsFile}, name) || columnFile().MatchString(strings.Replace(name, ".json", ".txt", 1)) {
			return fmt.Errorf("%s already holds %s, and a run is never overwritten; choose another --out", dir, entry.Name())
		}
	}
	return nil
}

// Folder is a result folder, or one side of one, that is being written. What it is given reaches the
// disk at once, so that it outlives a crash.
type Folder struct {
	Dir string
	Run *Run

	path    string
	file    *os.File
	writer  *writer
	units   []*benchfmt.UnitMetadata
	samples []Sample
	// places orders the benchmarks by their first samples, even if those were discarded.
	places map[Name]int
}

// Create starts a result folder, and refuses one that holds a run already.
func Create(dir string, run Run) (*Folder, error) {
	if err := CheckFree(dir); err != nil {
		return nil, err
	}
	return create(dir, SamplesFile, run)
}

// CreateColumns starts the folder of a comparison, with a run for each column. They must
// have one ID, which says that their samples are paired.
func CreateColumns(dir string, runs []Run) (columns []*Folder, err error) {
	err = CheckFree(dir)
	for i := 0; i < len(runs) && err == nil; i++ {
		var column *Folder
		column, err = create(dir, ColumnFile(i), runs[i])
		columns = append(columns, column)
	}
	return columns, err
}

func create(dir, samples string, run Run) (*Folder, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make the folder %s: %w", dir, textio.Cause(err))
	}
	file, err := os.OpenFile(filepath.Join(dir, samples), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	run.Format = Format
	f := &Folder{Dir: dir, Run: &run, path: file.Name(), file: file, places: map[Name]int{}}
	return f, errors.Join(f.SaveRun(), f.rewrite())
}

// Declare records what Unit lines say, such as which way is better.
func (f *Folder) Declare(units benchfmt.UnitMetadataMap) error {
	f.units = slices.SortedFunc(maps.Values(units), func(a, b *benchfmt.UnitMetadata) int {
		return cmp.Or(cmp.Compare(a.Unit, b.Unit), cmp.Compare(a.Key, b.Key))
	})
	return f.rewrite()
}

// Add appends a sample.
func (f *Folder) Add(s Sample) error {
	if name := (Name{s.Package, s.Name}); f.places[name] == 0 {
		f.places[name] = len(f.places) + 1
	}
	f.samples = append(f.samples, s)
	f.writer.sample(s)
	return f.writer.err
}

// Drop records why a benchmark gets no further samples. A wrong answer has no time, so that
// takes its earlier ones away too.
func (f *Folder) Drop(o Outcome) error {
	f.Run.Outcomes = append(f.Run.Outcomes, o)
	if o.Status == Wrong {
		return f.Discard(o.Name(), "")
	}
	f.writer.mark(markOutcome, encoded(o))
	return f.writer.err
}

// Discard takes away the samples of a benchmark.
func (f *Folder) Discard(name Name, crossing Crossing) error {
	f.samples = slices.DeleteFunc(f.samples, func(s Sample) bool { return Name{s.Package, s.Name} == name && s.Crossing == crossing })
	return f.rewrite()
}

// Read returns what the folder holds so far, as if the run had ended.
func (f *Folder) Read() (*File, error) {
	file, err := textio.Read(f.path, nil, Read)
	if err != nil {
		return nil, err
	}
	file.Run = *f.Run
	file.Run.Complete = true
	return file, nil
}

// SaveRun writes f.Run.
func (f *Folder) SaveRun() error {
	return atomicfile.Write(runPath(f.path), func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "\t")
		return encoder.Encode(f.Run)
	})
}

// Close puts the samples in order, and says whether the run came to its end.
func (f *Folder) Close(complete bool) error {
	f.Run.Complete = complete
	return errors.Join(f.rewrite(), f.file.Close(), f.SaveRun())
}

// rewrite replaces the file with all that is known, and opens it for more.
func (f *Folder) rewrite() error {
	slices.SortStableFunc(f.samples, func(a, b Sample) int {
		return cmp.Or(a.Round-b.Round, f.places[Name{a.Package, a.Name}]-f.places[Name{b.Package, b.Name}])
	})
	err := errors.Join(f.file.Close(), atomicfile.Write(f.path, func(out io.Writer) error {
		w := newWriter(out, f.Run)
		w.mark(markStart, f.Run.ID)
		for _, unit := range f.units {
			w.record(unit)
		}
		for _, name := range f.Run.Unmatched {
			w.mark(markUnmatched, encoded(name))
		}
		for _, changed := range f.Run.Changed {
			w.mark(markChanged, encoded(changed))
		}
		for _, outcome := range f.Run.Outcomes {
			w.mark(markOutcome, encoded(outcome))
		}
		for _, s := range f.samples {
			w.sample(s)
		}
		if f.Run.Complete {
			w.mark(markEnd, "")
		}
		return w.err
	}))
	file, errOpen := os.OpenFile(f.path, os.O_WRONLY|os.O_APPEND, 0)
	f.file, f.writer = file, newWriter(file, f.Run)
	return errors.Join(err, errOpen)
}
