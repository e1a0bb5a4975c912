//go:build peers

package peers

// #cgo CXXFLAGS: -O3 -std=c++17 -I/usr/include/opencv4
// #cgo LDFLAGS: -lopencv_imgproc -lopencv_core
// #cgo pkg-config: lept
import "C"
