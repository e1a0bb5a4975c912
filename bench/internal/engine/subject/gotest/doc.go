// Package gotest runs the ordinary benchmarks of any Go package. It needs no change to their code.
//
// [Discover] runs a test binary to learn the names of its benchmarks. A [Benchmark.Pilot] shows
// how one uses the machine. It can then be run by itself, in order as under go test, or in
// [Lockstep] with its rivals. Package shortcut chooses among those ways.
package gotest
