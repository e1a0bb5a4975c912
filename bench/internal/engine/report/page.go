// Package report shows a table as text, Markdown, JSON or an HTML page.
//
// A table is first put into words, as a [Page]: see [Ranking], [Diff] and [History]. Each format then has
// one writer, which lays out any page.
package report

import (
	"encoding/json"
	"errors"
	"io"
	"slices"

	"example.com/gridlab/bench/internal/engine/profiler"
)

// Page is all that a report says. Its fields are exported for the HTML template.
type Page struct {
	Title, Subtitle string
	// Gate is how that ended, if there was one, and Conclusion says so in a sentence.
	Gate       gateEnd
	Conclusion string
	// Failures and Doubts stand against a pass, besides the figures.
	Failures, Doubts []string
	// Warnings name the benchmarks that do not measure what they seem to.
	Warnings []string
	// Digest is the few figures that matter most, under a header. Answers say the same at
	// more length, if there are winners.
	Digest   [][]string
	Answers  []answer
	Profiles []profiler.Difference
	Recounts []recount
	// Cautions are what a reader must know besides the figures, and LeftOut what has none.
	Cautions, LeftOut []string
	// Unchanged has the benchmarks that a change cannot reach, and Unreached the changed functions
	// that no benchmark does. LinesNotRun has the changed lines that no counted operation ran.
	Unchanged, Unreached, LinesNotRun []string
	// Looks has the benchmarks that get only one round, and why.
	Looks    []string
	Sections []section
	// Chart draws the changes of a comparison. HTML shows it in place of the sections.
	Chart *intervalChart
	// Steps are what a bisection found. HTML shows its Ends and Curves in place of the sections.
	Steps  []stepWords
	Ends   [][]string
	Curves []curveChart
	// Remarks has a line for each benchmark that has more than one ratio: it changed too, or its layout decides.
	Remarks []string
	// Legend says how to read the figures, and Noise how far to trust them.
	Legend  string
	Noise   []string
	Methods []string
	// Facts say where the figures come from, as names and values.
	Facts [][2]string

	// groups sort the benchmarks of a comparison. Markdown shows them in place of the sections.
	groups []group
	// findings name what the gate objects to, for text, whose figures are not sorted.
	findings []string
	// chosen has the benchmarks of a dry run.
	chosen []string
	json   func(*json.Encoder) error
}

// gateEnd is what a gate came to.
type gateEnd string

const (
	gatePassed   gateEnd = "passed"
	gateFailed   gateEnd = "failed"
	gateUnjudged gateEnd = "unjudged"
)

// group is benchmarks with the same kind of result, the largest change first.
type group struct {
	title string
	// cells has a header, and brief a phrase for each of the other rows.
	cells [][]string
	brief []string
	kind  kind
}

// answer names the winner of a problem.
type answer struct {
	Problem, Leaders, Scope string
	Tied                    bool
	Section                 int
	Margins, Losses         []string
}

// section is every figure of a package or a problem.
type section struct {
	Title string
	Grids []grid
	// Draw, if set, makes the pictures that only HTML shows.
	Draw func() (pictures, error)
}

// grid is a header and rows. Alignment is as for [WriteColumns].
type grid struct {
	Cells     [][]string
	Alignment string
}

// Format is a flag's value: the form in which results are printed.
type Format string

// The formats.
const (
	Text     Format = "text"
	Markdown Format = "markdown"
	JSON     Format = "json"
)

// Set parses a flag's value.
func (f *Format) Set(text string) error {
	if !slices.Contains([]Format{Text, Markdown, JSON}, Format(text)) {
		return errors.New("want text, markdown or json")
	}
	*f = Format(text)
	return nil
}

func (f Format) String() string { return string(f) }

// Type names the value in a flag's usage.
func (Format) Type() string { return "format" }

// Write prints the page in a format.
func (p Page) Write(w io.Writer, f Format) error {
	switch f {
	case JSON:
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "\t")
		encoder.SetEscapeHTML(false)
		return p.json(encoder)
	case Markdown:
		p.writeMarkdown(w)
	default:
		p.WriteText(w, false)
	}
	return nil
}
