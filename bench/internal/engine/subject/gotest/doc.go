// Package gotest is the subject for the ordinary benchmarks of any Go package. It needs
// no change to their code.
//
// A [Tree] lists its packages, and builds each into a test binary. [Package.Discover] runs
// the binary to learn the names of its benchmarks.
//
// The truth is what go test -bench gives: every chosen benchmark of the package in order,
// at full length, with the machine to itself. That is slow and noisy, so a [Match] of
// benchmarks is sampled with up to three shortcuts:
//
//   - each benchmark runs by itself, without those before it;
//   - it runs for a short time;
//   - it is paired with its rivals, on a shared CPU or in slices of time.
//
// A benchmark's Check is a pilot run, which shows whether it can be paired, and a trial of
// the shared CPU. After the samples, [Review] takes a witness: one round in order and at
// full length. A match that disagrees with it, or that fails under a shortcut, gives that
// shortcut up and is sampled again. The last resort is the plain way, and only there does a
// failure count.
package gotest
