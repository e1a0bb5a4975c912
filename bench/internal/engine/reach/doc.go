// Package reach says which benchmarks a difference between programs can affect. It takes three steps.
//
//  1. A program whose inputs are the same on every side is unchanged, and is not type-checked (inputs.go, files.go).
//  2. In the others, a benchmark is sampled if it names a changed declaration, however indirectly (names.go). Where
//     only functions changed, a run then shows which of those benchmarks call one (seen.go).
//  3. A benchmark that is not sampled still gets a look if there is a doubt: start-up or a file changed, or an
//     earlier benchmark may leave it something (state.go).
//
// Nothing here tries to prove a doubt away, since a look costs only one round. bench/docs/reach.md has the rules.
package reach
