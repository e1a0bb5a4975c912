// Package suite describes the built-in benchmarks, so that go test and gridlab measure
// the same thing. A problem has cases, which are inputs with known answers, and
// contenders, which are implementations. Each pair of the two is a benchmark.
//
// A case's input is passed as bytes: one process builds and solves it, and each
// measuring process only decodes it.
package suite

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"slices"

	"example.com/gridlab/bench/internal/engine/subject/operation"
)

// UsualSize is the size of the headline cases.
const UsualSize = 1000

// MaxCheckedCells is the largest closure that a reference works out for a user's file.
const MaxCheckedCells = 50_000_000

// Problem is one problem, with its cases and contenders.
type Problem struct {
	Name    string // as it follows "Benchmark"
	Package string
	Item    string // what an Instance counts: "cell" or "query"
	Cases   []Case
	// Trials, if set, adds the inputs on which contenders are only checked.
	Trials     func(*Trials)
	Contenders []Contender
}

// Case is one input at one size.
type Case struct {
	Name string
	N    int
	// Full cases are left out of the default suite.
	Full bool
	// Threaded cases are given every CPU. The others run on one thread.
	Threaded bool
	// TooSlow names the contenders whose rounds would take minutes on this case.
	TooSlow []string
	Build   func() (Instance, error)
}

// Instance is a built case.
type Instance struct {
	Input []byte
	Want  operation.Answer
	Items int64 // how many cells or queries the time is spread over
}

// Contender is one implementation. Prepare does what is not timed.
type Contender struct {
	Name    string
	Idea    string
	Prepare func(input []byte) (operation.Op, error)
}

// Benchmark returns the full name of one contender on one case.
func (p Problem) Benchmark(of Case, contender string) string {
	return fmt.Sprintf("Benchmark%s/case=%s/n=%d/impl=%s", p.Name, of.Name, of.N, contender)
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
func NewInstance[In any](input In, want operation.Answer, items int64) (Instance, error) {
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
func NewContender[In, Out any](name, idea string, decode func([]byte) (In, error), solve func(In) (Out, error), summarise func(Out) operation.Answer) Contender {
	return Contender{name, idea, func(encoded []byte) (operation.Op, error) {
		input, err := decode(encoded)
		var result, none Out
		return operation.Op{
			Run: func() (err error) {
				result = none // so that two results are never held at once
				result, err = solve(input)
				return err
			},
			Answer: func() operation.Answer { return summarise(result) },
		}, err
	}}
}
