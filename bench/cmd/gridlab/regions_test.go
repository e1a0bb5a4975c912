package main

import (
	"image"
	"image/png"
	"os"
	"strconv"

	"github.com/rogpeppe/go-internal/testscript"
)

// greys writes a PNG file with one row of pixels.
func greys(ts *testscript.TestScript, _ bool, args []string) {
	img := image.NewGray(image.Rect(0, 0, len(args)-1, 1))
	for x, word := range args[1:] {
		grey, err := strconv.ParseUint(word, 10, 8)
		ts.Check(err)
		img.Pix[x] = byte(grey)
	}
	file, err := os.Create(ts.MkAbs(args[0]))
	ts.Check(err)
	ts.Check(png.Encode(file, img))
	ts.Check(file.Close())
}
