// Package gotest is the subject for the ordinary benchmarks of any Go package. It needs
// no change to their code.
//
// A [Tree] lists its packages, and builds each into a test binary. [Package.Discover] runs
// the binary to learn the names of its benchmarks. A [Benchmark] is then sampled by
// starting the binary for that name alone, with a fixed number of iterations. Its Check
// is a pilot run, which finds out what an iteration costs and whether the benchmark can
// share a CPU. [Match] turns the pilots of a heat into one way of running them all.
package gotest
