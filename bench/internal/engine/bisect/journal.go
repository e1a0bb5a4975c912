package bisect

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/sys/atomicfile"
	"example.com/gridlab/bench/internal/sys/textio"
)

// Journal is a lab that keeps its answers in a folder, and gives each again before it measures.
type Journal struct {
	Lab
	path   string
	stored journalFile
	// unused has the entries that this search has not been given.
	unused []entry
}

// journalFormat is the version of the file. Adding a key does not change it.
const journalFormat = 1

type journalFile struct {
	Format int `json:"format"`
	// Identity is the same for two searches whose answers are of use to each other.
	Identity string  `json:"identity"`
	Command  string  `json:"command"`
	Entries  []entry `json:"entries"`
}

type entry struct {
	Question Question `json:"question"`
	Answer   Answer   `json:"answer"`
}

// OpenJournal goes on with the one in a folder, or starts one.
func OpenJournal(lab Lab, dir, identity, command string) (*Journal, error) {
	j := &Journal{Lab: lab, path: filepath.Join(dir, records.JournalFile)}
	stored, err := textio.ReadRaw(j.path, nil, readJournal)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		j.stored = journalFile{Format: journalFormat, Identity: identity, Command: command}
		if err := records.CheckFree(dir); err != nil {
			return nil, err
		}
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return nil, fmt.Errorf("cannot make the folder %s: %w", dir, textio.Cause(err))
		}
		return j, j.save()
	case err != nil:
		return nil, err
	case stored.Identity != identity:
		return nil, fmt.Errorf("%s holds a search of other commits, benchmarks or settings, or on another machine (%s); choose another --out", dir, stored.Command)
	}
	j.stored, j.unused = stored, slices.Clone(stored.Entries)
	return j, nil
}

func readJournal(name string, source io.Reader) (file journalFile, err error) {
	if err := json.NewDecoder(transform.NewReader(source, unicode.BOMOverride(transform.Nop))).Decode(&file); err != nil {
		return file, fmt.Errorf("%s: %w", name, err)
	}
	if file.Format != journalFormat {
		return file, fmt.Errorf("%s: it has format %d, and this gridlab reads format %d", name, file.Format, journalFormat)
	}
	for i, e := range file.Entries {
		if !e.isSound() {
			return file, fmt.Errorf("%s: entry %d is damaged", name, i+1)
		}
	}
	return file, nil
}

// isSound reports whether the answer is about the commits of its question, in their order.
func (e entry) isSound() bool {
	for _, row := range e.Answer.Rows {
		left := e.Question.Commits
		for _, v := range row.Versions {
			for _, commit := range v.Commits {
				at := slices.Index(left, commit)
				if at < 0 {
					return false
				}
				left = left[at+1:]
			}
			if len(v.Commits) == 0 {
				return false
			}
		}
	}
	return !slices.Contains(e.Answer.Units, nil)
}

// Earlier counts the answers that earlier searches left, and this one has not used.
func (j *Journal) Earlier() int { return len(j.unused) }

// Measure uses no answer twice, since a question that is asked again wants fresh samples.
func (j *Journal) Measure(ctx context.Context, q Question) (Answer, error) {
	if i := slices.IndexFunc(j.unused, func(e entry) bool {
		return e.Question.Purpose == q.Purpose && slices.Equal(e.Question.Commits, q.Commits) && slices.Equal(e.Question.Benchmarks, q.Benchmarks)
	}); i >= 0 {
		answer := j.unused[i].Answer
		j.unused = slices.Delete(j.unused, i, i+1)
		return answer, nil
	}
	answer, err := j.Lab.Measure(ctx, q)
	if err != nil {
		return Answer{}, err
	}
	j.stored.Entries = append(j.stored.Entries, entry{q, answer})
	return answer, j.save()
}

// Abandon frees the folder of a search that could not begin, unless an earlier one left samples there.
func (j *Journal) Abandon() error {
	if slices.ContainsFunc(j.stored.Entries, func(e entry) bool {
		return slices.ContainsFunc(e.Answer.Rows, func(r Row) bool { return len(r.units()) > 0 })
	}) {
		return nil
	}
	return os.Remove(j.path)
}

func (j *Journal) save() error {
	return atomicfile.Write(j.path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "\t")
		return encoder.Encode(j.stored)
	})
}
