package records

import (
	"maps"
	"slices"
)

// Counts is what a run has learned by counting statements, besides its samples.
type Counts struct {
	Warnings []Warning `json:"warnings,omitempty"`
	// Recounts has the lines of each benchmark that now run more or less often.
	Recounts []Recount `json:"recounts,omitempty"`
	// LinesNotRun has the changed lines that no counted operation ran, by their files. It is empty unless all
	// the chosen benchmarks were counted.
	LinesNotRun map[string][]int `json:"lines_not_run,omitempty"`
}

// A Mistake is a way in which a benchmark does not measure what it seems to.
type Mistake string

// The mistakes.
const (
	NoWork         Mistake = "no-work"
	DependsOnN     Mistake = "depends-on-n"
	FirstIteration Mistake = "first-iteration"
	WorkSkipped    Mistake = "work-skipped"
	Timer          Mistake = "timer"
)

// A Warning names a benchmark's mistake.
type Warning struct {
	Package string  `json:"package"`
	Name    string  `json:"name"`
	Kind    Mistake `json:"kind"`
	// Text gives the evidence, and the usual mend.
	Text string `json:"text"`
	// Variant is set only in a table of several columns.
	Variant string `json:"variant,omitempty"`
}

// A Recount is the few lines whose counts changed most in one benchmark.
type Recount struct {
	Name
	Lines []CountedLine `json:"lines"`
}

// A CountedLine says how often one operation runs a line, on each side.
type CountedLine struct {
	// Place is a file and a line of the new side, or of the old one if IsGone. It may also be a package
	// that is not the user's own. Text is then empty, and the counts are of all its statements.
	Place  string  `json:"place"`
	IsGone bool    `json:"gone,omitempty"`
	Text   string  `json:"text,omitempty"`
	Old    float64 `json:"old"`
	New    float64 `json:"new"`
}

// addShard adds those of another. A line was not run only if neither shard ran it.
func (c *Counts) addShard(other Counts) {
	c.Warnings, c.Recounts = append(c.Warnings, other.Warnings...), append(c.Recounts, other.Recounts...)
	for file, lines := range c.LinesNotRun {
		c.LinesNotRun[file] = slices.DeleteFunc(lines, func(line int) bool { return !slices.Contains(other.LinesNotRun[file], line) })
	}
	maps.DeleteFunc(c.LinesNotRun, func(_ string, lines []int) bool { return len(lines) == 0 })
}
