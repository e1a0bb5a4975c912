package report

import (
	"errors"
	"io"
	"slices"

	"example.com/gridlab/bench/internal/engine/ranking"
)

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

// WriteRanking prints a ranking in this format.
func (f Format) WriteRanking(w io.Writer, r *ranking.Report) error {
	switch f {
	case JSON:
		return writeJSON(w, rankingJSONOf(r))
	case Markdown:
		writeRankingMarkdown(w, r)
	default:
		writeRankingText(w, r)
	}
	return nil
}

// WriteDiff prints a diff in this format.
func (f Format) WriteDiff(w io.Writer, d Diff) error {
	switch f {
	case JSON:
		return writeJSON(w, diffJSONOf(d))
	case Markdown:
		d.writeMarkdown(w)
	default:
		d.writeText(w)
	}
	return nil
}
