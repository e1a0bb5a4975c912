// Package guard gives tests memory beside an unmapped page, so that assembly that
// reads or writes out of bounds crashes.
package guard
