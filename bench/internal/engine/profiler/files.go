package profiler

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/atomicfile"
	"example.com/gridlab/bench/internal/sys/human"
)

// Files names and writes the profiles of one kind in one folder.
type Files struct {
	dir   string
	kind  subject.ProfileKind
	taken map[string]bool
	// copies has the folder for the source of each side, by its root.
	copies map[string]string
}

// NewFiles writes nothing yet.
func NewFiles(dir string, kind subject.ProfileKind) *Files {
	return &Files{dir, kind, map[string]bool{}, map[string]string{}}
}

// stem names a benchmark's files by the values in its name: Sort-10.cpu for the CPU
// profile of BenchmarkSort/size=10. No two calls give the same stem.
func (f *Files) stem(benchmark string) string {
	const longest = 120
	function, parts := benchfmt.Name(strings.TrimPrefix(benchmark, "Benchmark")).Parts()
	words := []string{string(function)}
	for _, part := range parts {
		words = append(words, string(part[max(bytes.IndexByte(part, '='), 0)+1:]))
	}
	plain := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
			return r
		}
		return '_'
	}, strings.Join(words, "-"))
	plain = cmp.Or(strings.TrimLeft(strings.ToValidUTF8(plain[:min(len(plain), longest)], ""), "-"), "Benchmark")
	stem := plain
	// Some file systems ignore case.
	for i := 2; f.taken[strings.ToLower(stem)]; i++ {
		stem = fmt.Sprintf("%s_%d", plain, i)
	}
	f.taken[strings.ToLower(stem)] = true
	return filepath.Join(f.dir, stem+"."+string(f.kind))
}

// writeProfile scales a memory profile to one operation. A CPU profile is scaled to the
// given number, since pprof's whole nanoseconds are too coarse for one. pathOf says where pprof is
// to find a file of the user's.
func (f *Files) writeProfile(path string, r *recording, operations int, pathOf func(*source, *file) (string, error)) (err error) {
	if f.kind == subject.Memory {
		operations = 1
	}
	scaled := r.Copy()
	paths := map[*file]string{}
	for _, function := range scaled.Function {
		own := r.source.locate(function.Filename)
		if own == nil {
			continue
		}
		if paths[own] == "" {
			if paths[own], err = pathOf(r.source, own); err != nil {
				return err
			}
		}
		function.Filename = paths[own]
	}
	scaled.Scale(float64(operations) / float64(r.operations))
	scaled.Comments = append(scaled.Comments, "The values are for "+human.Plural(operations, "operation")+".")
	return atomicfile.Write(path, scaled.Compact().Write)
}

func whereItIs(_ *source, own *file) (string, error) { return own.path, nil }

// keepSource copies a file into the folder, since the tree that it is from will be gone.
func (f *Files) keepSource(s *source, own *file) (string, error) {
	if f.copies[s.Root] == "" {
		// The go command takes no package from a folder with such a name.
		f.copies[s.Root] = filepath.Join(f.dir, "_source", fmt.Sprint(len(f.copies)))
	}
	// A file may lie outside the repository.
	path, err := filepath.Abs(filepath.Join(f.copies[s.Root], filepath.Clean("/"+own.name)))
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o777)
	}
	if err != nil {
		return "", err
	}
	return path, os.WriteFile(path, own.text, 0o666)
}

func (f *Files) amount(value float64) string {
	if f.kind == subject.Memory {
		return human.Size(math.Round(value))
	}
	return human.Duration(value / 1e9)
}
