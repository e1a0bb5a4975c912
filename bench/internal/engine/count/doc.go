// Package count counts the statements that a benchmark's operation runs, and finds the benchmarks that do
// not measure what they seem to.
//
// A binary that is built for coverage runs one benchmark N times, and then 2N times. The difference is the
// work of N operations, without the set-up or the start of the process. It does not depend on the machine's load.
// It misses the runtime, assembly, the test files and the caches, so it never stands in for a time.
//
// A [Counter] takes the counts for a run, and then says which lines changed theirs. [Mistakes] needs no second side.
package count
