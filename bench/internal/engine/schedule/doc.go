// Package schedule decides what is sampled when, how, and for how long.
//
// A run is a table. A [Row] is a benchmark, and a [Cell] is one variant of it. A machine's speed
// drifts, so the cells of a row are not measured one after the other. A run has rounds, and each takes
// one sample of every cell of the rows that are in doubt, paired as tightly as the row allows.
//
// One loop takes those rounds, in loop.go. A [Goal] tells it what is in doubt, and an [Effort] how long
// that may take. [Benchmarks] takes a round of a user's benchmarks, and [Operations] one of built-in ones.
package schedule
