// Package count counts the statements that a benchmark's operation runs, and finds the benchmarks that do
// not measure what they seem to.
//
// A binary that is built for coverage runs its package in order, each benchmark N times, and then again with 2N.
// It counts only while a timer runs. The difference is the work of N operations, whatever the machine's load.
// It misses the runtime, assembly, the test files and the caches, so it never stands in for a time.
//
// A [Counter] takes the counts for a run, and then says which lines changed theirs. [Mistakes] needs no second side.
package count
