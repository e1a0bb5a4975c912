// Package guard gives tests memory next to a guard page, a page that may not be touched.
// Assembly that reads or writes out of bounds then crashes the test.
package guard
