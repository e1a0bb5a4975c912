package grid_test

import (
	"fmt"
	"image"
	"image/color"
	"slices"

	"example.com/gridlab/impl/grid"
)

func ExampleFromBytes() {
	// Each row ends in a newline, which the stride skips.
	level := grid.Bytes{Pix: []byte("..#.\n#...\n"), Width: 4, Height: 2, Stride: 5}
	floor, _ := grid.FromBytes(level, '.', '.')
	fmt.Println(slices.Collect(floor.Runs()))
	floor.Invert()
	_ = floor.DrawBytes(level, 'W')
	fmt.Printf("%v\n%s", floor.Bounds(), level.Pix)
	// Output:
	// [{0 0 1} {0 3 3} {1 1 3}]
	// (0,0)-(3,2)
	// ..W.
	// W...
}

func ExampleFromImage() {
	img := image.NewRGBA(image.Rect(0, 0, 3, 1))
	img.Set(1, 0, color.White)
	light, _ := grid.FromImage(img)
	_ = light.Draw(img, color.RGBA{R: 255, A: 255})
	fmt.Println(light.Count(), img.At(1, 0))
	// Output: 1 {255 0 0 255}
}
