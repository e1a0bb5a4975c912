package table

import "strings"

// Scheme says how benchmarks are named. Its keys are benchproc's: "/size" stands for
// the value in a name's part such as /size=10. An empty key is in no name.
type Scheme struct {
	// Contender is the key that tells the implementations apart.
	Contender string
	// LastPart makes the last part of a name its contender, if it lacks that key.
	LastPart bool
	// Col is what [Scheme.WithCol] was given.
	Col string
	// Size is the key of the input's size, if that is a whole number.
	Size string
	// Case is a key whose values need no label in a title.
	Case string
	// The rest is known only of the benchmarks in these packages.
	Packages []string
	// UsualSize alone decides the winner if every case comes in that size.
	UsualSize int
	// Items are what a time may also be spread over, as byte is in ns/byte.
	Items []string
	// Ideas describes contenders in a line each, where the run does not.
	Ideas map[string]string
}

// SizeLabel returns what the size is called in a title or on an axis.
func (s Scheme) SizeLabel() string { return strings.TrimPrefix(s.Size, "/") }

// These are the values of a col besides benchproc's keys.
const (
	// LastCol ranks by the last part of each name.
	LastCol = ".last"
	// AutoCol ranks by the scheme's own key, and otherwise by the last part that is no amount.
	AutoCol = ".auto"
)

// WithCol returns the scheme for ranking by another key, such as /algo or .name. That is
// for other people's benchmarks, so no size counts as the usual one.
func (s Scheme) WithCol(col string) Scheme {
	switch {
	case col == "":
		return s
	case col == AutoCol:
		s.LastPart = true
	case col == LastCol:
		s.Contender, s.LastPart = "", true
	case col == "pkg" || strings.ContainsAny(col[:1], "./"):
		s.Contender = col
	default:
		s.Contender = "/" + col
	}
	if s.Contender == s.Size {
		s.Size = ""
	}
	s.Col, s.UsualSize = col, 0
	return s
}
