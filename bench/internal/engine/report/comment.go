package report

import (
	"fmt"
	"io"
	"math"
	"slices"
	"sort"
	"strings"

	"example.com/gridlab/bench/internal/engine/profiler"
	"example.com/gridlab/bench/internal/sys/human"
	"example.com/gridlab/bench/internal/sys/textio"
)

const (
	// maxComment is in bytes. It leaves a little of GitHub's 65,536 characters for a script's own lines.
	maxComment = 65_000
	// openRows is how many rows of a list a reader is shown before the rest are folded or abridged.
	openRows = 20
	// longestText keeps one name or message from taking all the room.
	longestText = 1000
)

// comment is a page as Markdown, whose lists are cut to a length.
type comment struct {
	io.Writer
	// doubts is the length for lists that could hide a regression, and others that for the rest.
	doubts, others int
	// isCut is true once anything has been left out.
	isCut bool
}

// WriteSummary writes, as Markdown, all but the page's sections.
func (p Page) WriteSummary(w io.Writer) {
	c := &comment{Writer: w, doubts: math.MaxInt, others: math.MaxInt}
	c.findings(p)
	c.facts(p)
}

// writeMarkdown writes a comment for a pull request. If not all fits, every list gets its first
// rows, then the doubts get what they need, and the other lists share the rest.
func (p Page) writeMarkdown(w io.Writer) {
	render := func(doubts, others int) string {
		var text strings.Builder
		(&comment{Writer: &text, doubts: doubts, others: others}).page(p)
		return text.String()
	}
	// No item is shorter than this, so no longer list can fit.
	const shortestItem = 8
	longest := func(limit int, text func(length int) string) int {
		return sort.Search(limit, func(length int) bool { return len(text(length+1)) > maxComment })
	}
	first := longest(openRows, func(length int) string { return render(length, length) })
	doubts := longest(maxComment/shortestItem, func(length int) string { return render(length, first) })
	others := longest(maxComment/shortestItem, func(length int) string { return render(doubts, length) })
	fmt.Fprint(w, render(doubts, others))
}

func (c *comment) page(p Page) {
	c.findings(p)
	summary, sections := "Every figure", p.Sections
	if p.Chart != nil {
		summary, sections = "How this was measured", nil
	}
	if len(p.Facts) > 0 {
		c.folded(summary, func() {
			c.sections(sections)
			c.paragraph("%s", p.Legend)
			c.facts(p)
		})
	}
	if c.isCut {
		fmt.Fprintln(c, "Not all fits in a comment. The text, JSON and HTML reports have every benchmark.")
	}
}

func (c *comment) findings(p Page) {
	title := p.Title
	if p.Gate != "" {
		title = fmt.Sprintf("%s (%s)", p.Gate, title)
	}
	c.paragraph("### Benchmarks: %s", title)
	c.paragraph("**%s**", p.Conclusion)
	c.paragraph("%s", p.Subtitle)
	c.list(slices.Concat(p.Doubts, p.Failures, p.Warnings, p.Remarks), c.doubts)
	c.table(p.Digest, c.others)
	for _, g := range p.groups {
		c.group(g)
	}
	for _, s := range cut(p.Steps, c.doubts) {
		c.paragraph("**%s**", s.Change)
		c.list(s.Blame, c.others)
		c.command(s.Command)
	}
	c.leftOut(len(p.Steps)-c.doubts, "step")
	// A profile has about this many rows.
	const rows = 10
	for _, profile := range cut(p.Profiles, c.others/rows) {
		c.paragraph("The %s.", fmt.Sprintf("%s profile of %s: %s", profile.Kind, profile.Title(), profile.Summary()))
		c.table(profile.Table(), c.others)
	}
	c.leftOut(len(p.Profiles)-c.others/rows, "profile")
	c.recounts(cut(p.Recounts, c.others/rows))
	c.longList(p.Cautions, "note")
	c.longList(p.LeftOut, "benchmark")
	c.longList(p.chosen, "benchmark")
	if len(p.Unreached) > 0 {
		c.paragraph("#### %s", fmt.Sprint("Changed, but no benchmark reaches them: ", len(p.Unreached)))
		c.longList(p.Unreached, "function")
	}
	if len(p.LinesNotRun) > 0 {
		c.paragraph("#### %s", "Changed lines that no counted operation ran")
		c.longList(p.LinesNotRun, "file")
	}
	if len(p.Looks) > 0 {
		c.folded("Only a look, of one round", func() { c.list(p.Looks, c.others) })
	}
	if len(p.Unchanged) > 0 {
		c.folded("Unchanged, and not sampled", func() { c.list(p.Unchanged, c.others) })
	}
}

func (c *comment) recounts(all []recount) {
	write := func(recounts []recount) {
		for _, r := range recounts {
			c.paragraph("This is %s.", r.Title)
			c.table(r.Cells, c.others)
		}
	}
	write(cut(all, openRecounts))
	if len(all) > openRecounts {
		c.folded(fmt.Sprint(len(all)-openRecounts, " more"), func() { write(all[openRecounts:]) })
	}
}

func (c *comment) group(g group) {
	header, rows := g.cells[:1], g.cells[1:]
	title := fmt.Sprintf("%s: %d", g.title, len(rows))
	if g.kind == unmoved {
		c.folded(title, func() { c.table(g.cells, c.others) })
		return
	}
	c.paragraph("#### %s", title)
	if g.kind == unjudged || g.kind == undecided {
		open := min(openRows, c.doubts, len(rows))
		c.table(g.cells[:1+open], open)
		var rest []string
		for _, phrase := range cut(g.brief, c.doubts)[open:] {
			rest = append(rest, abridgedText(phrase))
		}
		if len(rest) > 0 {
			fmt.Fprintf(c, "Also: %s.\n\n", strings.Join(rest, ", "))
		}
		c.leftOut(len(rows)-c.doubts, "benchmark")
		return
	}
	c.openAndFolded(len(rows), "benchmark", func(from, to int) { c.table(slices.Concat(header, rows[from:to]), to-from) })
}

func (c *comment) longList(lines []string, noun string) {
	c.openAndFolded(len(lines), noun, func(from, to int) { c.list(lines[from:to], to-from) })
}

// openAndFolded shows the first of so many items, folds those for which there is room, and counts the rest.
func (c *comment) openAndFolded(count int, noun string, write func(from, to int)) {
	shown := min(count, c.others)
	write(0, min(shown, openRows))
	if shown > openRows {
		c.folded(fmt.Sprint(shown-openRows, " more"), func() { write(openRows, shown) })
	}
	c.leftOut(count-shown, noun)
}

// sections counts the rows of all of them as one list.
func (c *comment) sections(sections []section) {
	room := c.others
	for _, s := range sections {
		if room > 0 {
			c.paragraph("**%s**", s.Title)
		}
		for _, g := range s.Grids {
			shown := min(max(room, 0), len(g.Cells)-1)
			c.table(g.Cells[:1+shown], shown)
			room -= len(g.Cells) - 1
		}
	}
	c.leftOut(-room, "row")
}

func (c *comment) facts(p Page) {
	var lines []string
	for _, fact := range p.Facts {
		lines = append(lines, fact[0]+": "+fact[1])
	}
	for _, method := range p.Methods {
		lines = append(lines, "Method: "+method)
	}
	c.list(append(lines, cut(p.Noise, 1)...), c.others)
}

func (c *comment) folded(summary string, write func()) {
	fmt.Fprintf(c, "<details><summary>%s</summary>\n\n", summary)
	write()
	fmt.Fprint(c, "</details>\n\n")
}

// paragraph writes nothing if the text is empty.
func (c *comment) paragraph(format, text string) {
	if text != "" {
		fmt.Fprintf(c, format+"\n\n", abridgedText(text))
	}
}

// command writes a block of code, in which nothing is escaped. No line of it can end the block.
func (c *comment) command(text string) {
	if text != "" {
		fmt.Fprintf(c, "```sh\n%s\n```\n\n", abridged(textio.Printable(text)))
	}
}

func (c *comment) list(lines []string, length int) {
	for _, line := range cut(lines, length) {
		fmt.Fprintln(c, "-", abridgedText(line))
	}
	if min(len(lines), length) > 0 {
		fmt.Fprintln(c)
	}
	c.leftOut(len(lines)-length, "line")
}

// table takes a header and rows.
func (c *comment) table(cells [][]string, length int) {
	if len(cells) == 0 {
		return
	}
	shown := [][]string{cells[0]}
	for _, row := range cut(cells[1:], length) {
		row = slices.Clone(row)
		for i := range row {
			row[i] = abridged(row[i])
		}
		shown = append(shown, row)
	}
	WriteTable(c, shown)
	c.leftOut(len(cells)-len(shown), "row")
}

func (c *comment) leftOut(count int, noun string) {
	if count > 0 {
		c.isCut = true
		fmt.Fprintf(c, "_Left out: %s._\n\n", human.Plural(count, "more "+noun))
	}
}

func cut[T ~string | profiler.Difference | stepWords | recount | ~[]string](items []T, length int) []T {
	return items[:min(len(items), length)]
}

func abridgedText(text string) string { return markdownText(abridged(text)) }

func abridged(text string) string { return human.Abridged(text, longestText) }
