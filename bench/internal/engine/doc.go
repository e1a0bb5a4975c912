// Package engine is the parent of the packages that measure and compare benchmarks.
// They know nothing of grids, and a test here keeps it so. Data goes one way:
//
//	subject → rounds → results → ranking or gate → report
//
// Package stats does the arithmetic for ranking and gate, and package profiler shows
// where one subject spends its time or memory. Package project feeds all this with the
// benchmarks of a user's Go module, and package agreement says whether a quick way of
// sampling those gave what go test gives.
package engine
