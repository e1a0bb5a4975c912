package report

import (
	"fmt"
	"io"
	"slices"

	"github.com/kballard/go-shellquote"

	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/textio"
)

// WriteText gives every figure first, so that the conclusion stays on the screen. It leaves the
// doubts to the caller, as they are errors. Colour is for a terminal.
func (p Page) WriteText(w io.Writer, coloured bool) {
	lines := func(prefix string, texts ...string) {
		for _, text := range texts {
			fmt.Fprintln(w, textio.Printable(prefix+text))
		}
	}
	for _, s := range p.Sections {
		if s.Title != "" {
			lines("", s.Title)
		}
		for _, g := range s.Grids {
			writeColumns(w, g.Cells, g.Alignment, ink(coloured))
			lines("", "")
		}
	}
	for _, r := range cut(p.Recounts, openRecounts) {
		lines("", r.Title)
		WriteColumns(w, r.Cells, "lrrl")
		lines("", "")
	}
	for _, profile := range p.Profiles {
		lines("", fmt.Sprintf("%s profile of %s", profile.Kind, table.Label(profile.Package, profile.Title())))
		if len(profile.Functions) > 0 {
			WriteColumns(w, profile.Table(), "lrrrll")
		}
		lines("  ", profile.Summary(), "flame graph: "+profile.FlameGraph, shellquote.Join("go", "tool", "pprof", "-diff_base", profile.OldProfile, profile.NewProfile))
		lines("", "")
	}
	for _, a := range p.Answers {
		if !a.Tied {
			a.Leaders += " wins"
		}
		lines("", fmt.Sprintf("%s: %s (%s)", a.Problem, a.Leaders, a.Scope))
		lines("  ", slices.Concat(a.Margins, a.Losses)...)
	}
	lines("", p.Noise...)
	lines("measured by ", p.Methods...)
	lines("chosen: ", p.chosen...)
	lines("only a look: ", p.Looks...)
	lines("unchanged: ", p.Unchanged...)
	lines("no benchmark reaches ", firstOf(p.Unreached, "functions")...)
	lines("no counted operation ran ", firstOf(p.LinesNotRun, "files")...)
	lines("", slices.Concat(p.Cautions, p.LeftOut)...)
	for _, s := range p.Steps {
		fmt.Fprintln(w, ink(coloured).paint(tone(s.Tone), textio.Printable(s.Change)))
		lines("  ", slices.Concat(s.Blame, nonEmpty(s.Command))...)
	}
	lines("", slices.Concat(nonEmpty(p.Title), p.Remarks, p.Warnings, p.Failures, p.findings)...)
	if p.Conclusion != "" {
		fmt.Fprintln(w, ink(coloured).paint(toneOf(string(p.Gate)), textio.Printable(p.Conclusion)))
	}
}

// firstOf keeps a large change from pushing the table off the screen.
func firstOf(names []string, noun string) []string {
	const most = 20
	if len(names) <= most {
		return names
	}
	rest := fmt.Sprintf("%d more %s; --format json names them all", len(names)-most+1, noun)
	return append(slices.Clone(names[:most-1]), rest)
}

func nonEmpty(texts ...string) []string {
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}
