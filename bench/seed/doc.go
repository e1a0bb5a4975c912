// Package seed holds the benchmark of the search for Knights answers.
package seed
