// Package gridfile reads and writes the files that grid problems come in: point lists
// and Golly's RLE for seeds, and Moving AI maps for boards. What is ambiguous is an
// error that names the line and the cause.
package gridfile
