// Package suite describes benchmarks, so that go test and gridlab measure the same
// thing. A case's input is passed as bytes: one process builds and solves it, and
// each measuring process only decodes it.
package suite

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"slices"
)

// UsualSize is the size of the headline cases.
const UsualSize = 1000

// Core is one problem, with its cases and contenders.
type Core struct {
	Name       string // as it follows "Benchmark"
	Package    string
	Item       string // what an Instance counts: "cell" or "query"
	Cases      []Case
	Contenders []Contender
}

// Case is one input at one size.
type Case struct {
	Name string
	N    int
	// Full cases are left out of the default suite.
	Full bool
	// Threaded cases are given every core. The others run on one thread.
	Threaded bool
	// TooSlow names the contenders whose rounds would take minutes on this case.
	TooSlow []string
	Build   func() (Instance, error)
}

// Instance is a built case.
type Instance struct {
	Input []byte
	Want  Answer
	Items int64 // how many cells or queries the time is spread over
}

// Contender is one implementation. Prepare does what is not timed.
type Contender struct {
	Name    string
	Idea    string
	Prepare func(input []byte) (Op, error)
}

// Op is the operation that is timed.
type Op struct {
	Run func() error
	// Answer summarises what the last Run computed.
	Answer func() Answer
}

// Answer summarises a result.
type Answer struct {
	Count  int64  // cells, or answers that are YES
	Digest uint64 // of the whole result; in an expected answer, 0 accepts any
}

// Mix adds values, in order, to the digest.
func (a *Answer) Mix(values ...uint64) {
	for _, v := range values {
		a.Digest = (a.Digest ^ v + 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9
		a.Digest ^= a.Digest >> 29
	}
}

// Check returns how got differs from the expected answer a.
func (a Answer) Check(got Answer) error {
	switch {
	case got.Count != a.Count:
		return fmt.Errorf("it counted %d, and the right count is %d", got.Count, a.Count)
	case a.Digest != 0 && got.Digest != a.Digest:
		return fmt.Errorf("its count of %d is right, but not its members", got.Count)
	}
	return nil
}

// Benchmark returns the full name of one contender on one case.
func (c Core) Benchmark(of Case, contender string) string {
	return fmt.Sprintf("Benchmark%s/case=%s/n=%d/impl=%s", c.Name, of.Name, of.N, contender)
}

// Sized returns a case at each size. Sizes not in defaults are for the full suite.
func Sized(name string, sizes, defaults []int, build func(n int) (Instance, error)) []Case {
	cases := make([]Case, len(sizes))
	for i, n := range sizes {
		cases[i] = Case{Name: name, N: n, Full: !slices.Contains(defaults, n), Build: func() (Instance, error) { return build(n) }}
	}
	return cases
}

// NewInstance encodes an input for Decode.
func NewInstance[In any](input In, want Answer, items int64) (Instance, error) {
	var encoded bytes.Buffer
	err := gob.NewEncoder(&encoded).Encode(input)
	return Instance{encoded.Bytes(), want, items}, err
}

// Decode returns the input that was given to NewInstance.
func Decode[In any](encoded []byte) (input In, err error) {
	err = gob.NewDecoder(bytes.NewReader(encoded)).Decode(&input)
	return input, err
}

// NewContender makes a contender of a function from the input to the result.
func NewContender[In, Out any](name, idea string, decode func([]byte) (In, error), solve func(In) (Out, error), summarise func(Out) Answer) Contender {
	return Contender{name, idea, func(encoded []byte) (Op, error) {
		input, err := decode(encoded)
		var result, none Out
		return Op{
			Run: func() (err error) {
				result = none // so that two results are never held at once
				result, err = solve(input)
				return err
			},
			Answer: func() Answer { return summarise(result) },
		}, err
	}}
}
