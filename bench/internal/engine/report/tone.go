package report

import (
	"strings"

	"example.com/gridlab/bench/internal/sys/textio"
)

// tone is the colour of a verdict. In HTML it is a class.
type tone string

const (
	bad      tone = "worse"
	doubtful tone = "doubt"
	good     tone = "better"
)

var (
	badWords      = textio.Pattern(`\b(slower|worse|failed)\b`)
	doubtfulWords = textio.Pattern(`\b(undecided|layout decides|unjudged|allowed|too few)\b`)
	goodWords     = textio.Pattern(`\b(faster|fastest|better|passed)\b`)
)

// toneOf returns that of some verdicts, or "" if they are neutral.
func toneOf(verdicts string) tone {
	switch {
	case badWords().MatchString(verdicts) && !strings.Contains(verdicts, "allowed") && !strings.Contains(verdicts, onlyTests):
		return bad
	case doubtfulWords().MatchString(verdicts):
		return doubtful
	case goodWords().MatchString(verdicts):
		return good
	}
	return ""
}

// Tone returns the colour of the gate's conclusion.
func (g gateEnd) Tone() string { return string(toneOf(string(g))) }

// ink is true if text may be coloured.
type ink bool

func (i ink) paint(t tone, text string) string {
	if code := map[tone]string{bad: "31", good: "32", doubtful: "33"}[t]; i && code != "" {
		return "\x1b[" + code + "m" + text + "\x1b[0m"
	}
	return text
}
