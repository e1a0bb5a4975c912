// Package engine is the parent of the packages that measure and compare benchmarks.
// They know nothing of grids, and a test here keeps it so. Data goes one way:
//
//	build → subject → schedule → records → table → report
//
// Package stats does the arithmetic of a table, and package profiler shows where one subject
// spends its time or memory. Package reach says which benchmarks a change can affect, and package
// bisect which commits changed them. Package count counts statements, and finds mistakes in benchmarks.
// Package project joins the parts for a user's Go module.
package engine
