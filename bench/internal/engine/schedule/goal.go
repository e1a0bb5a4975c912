package schedule

import (
	"errors"
	"slices"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/report"
	"example.com/gridlab/bench/internal/engine/table"
)

// A Goal is what a run is to find out.
type Goal interface {
	// Judge looks at the samples so far.
	Judge() (Standing, error)
}

// A Standing is what is known so far, and what is in doubt.
type Standing struct {
	table.Review
	// Table has the lines that a terminal shows, and Summary says the same in one.
	Table   []string
	Summary string
}

// Comparison is the goal of setting each further column against the first. It judges what the
// folders hold, just as the report will.
type Comparison struct {
	Folders []*records.Folder
	Gate    table.Gate
	// Shards, if set, is how many runs like this one are to be judged together.
	Shards int
	// HasPrevious is true if the third column is an earlier attempt, against which the second is judged too.
	HasPrevious bool
	// Width is that of the terminal, or 0.
	Width int
}

// Judge asks the gate which rows are in doubt.
func (c Comparison) Judge() (Standing, error) {
	var files []*records.File
	for _, folder := range c.Folders {
		file, err := folder.Read()
		if err != nil {
			return Standing{}, err
		}
		files = append(files, file)
	}
	if !c.HasPrevious {
		return c.judge(files...)
	}
	standing, errOld := c.judge(files[0], files[1])
	since, errPrevious := Comparison{Width: c.Width}.judge(files[2], files[1])
	if err := errors.Join(errOld, errPrevious); err != nil {
		return Standing{}, err
	}
	for name, doubt := range since.Doubts {
		standing.Doubts[name] = max(standing.Doubts[name], doubt)
	}
	standing.Table = slices.Concat(standing.Table, []string{"against the previous attempt"}, since.Table)
	standing.Summary += "; against the previous attempt, " + since.Summary
	return standing, nil
}

func (c Comparison) judge(files ...*records.File) (Standing, error) {
	d, err := table.Compare(files...)
	if err != nil {
		return Standing{}, err
	}
	lines, summary := report.Diff{Diff: d, Decision: table.Decision{Gate: c.Gate}, Width: c.Width}.Interim()
	return Standing{d.Review(c.Gate, c.Shards), lines, summary}, nil
}

// Ranking is the goal of setting the cells of each row against its fastest.
type Ranking struct {
	Folder *records.Folder
	Scheme table.Scheme
}

// Judge asks the ranking which rows are in doubt.
func (r Ranking) Judge() (Standing, error) {
	file, err := r.Folder.Read()
	if err != nil {
		return Standing{}, err
	}
	ranking, err := table.Rank(file, r.Scheme)
	if err != nil {
		return Standing{}, err
	}
	lines, summary := report.InterimRanking(ranking)
	return Standing{ranking.Review(), lines, summary}, nil
}
