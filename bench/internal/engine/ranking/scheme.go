package ranking

import "strings"

// Scheme says how benchmarks are named. Its keys are benchproc's: "/size" stands for
// the value in a name's part such as /size=10. An empty key is in no name.
type Scheme struct {
	// Contender is the key that tells the implementations apart.
	Contender string
	// Size is the key of the input's size, if that is a whole number.
	Size string
	// Case is a key whose values need no label in a title.
	Case string
	// UsualSize alone decides the winner if every case comes in that size.
	UsualSize int
	// Items are what a time may also be spread over, as byte is in ns/byte.
	Items []string
	// Ideas describes contenders in a line each, where the run does not.
	Ideas map[string]string
}

// SizeLabel returns what the size is called in a title or on an axis.
func (s Scheme) SizeLabel() string { return strings.TrimPrefix(s.Size, "/") }
