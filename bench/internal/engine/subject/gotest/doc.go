// Package gotest runs the ordinary benchmarks of any Go package. It needs no change to their code.
//
// [Discover] runs a test binary briefly, to learn the names of its benchmarks. After that, every
// sample comes from a [Run], which takes the benchmarks in order and at full length, as go test
// does. A run can be held before each benchmark, so that it keeps in step with another side's.
// Every run is watched, and lowers the [Limit] on how tightly each benchmark may be paired.
package gotest
