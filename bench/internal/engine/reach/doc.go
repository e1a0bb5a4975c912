// Package reach says which benchmarks a difference between programs can affect.
//
// It works on the source, so it needs no build and holds for code that runs only after thousands
// of iterations. Each function, type, variable and constant outside the standard library is a
// declaration, with a fingerprint that leaves out comments and layout. A benchmark is chosen if,
// on any side:
//
//   - a declaration that it uses, however indirectly, has another fingerprint on another side;
//   - so has one that the program's start-up may run to some effect (start.go);
//   - it may read a file that changed (files.go);
//   - it reads state, or shares the heap with memory, that a chosen benchmark before it may have left (state.go);
//   - the programs are built in different ways.
//
// Every rule errs toward choosing. bench/docs/reach.md says why that is safe, and what is assumed.
package reach
