// Package asmgen holds the generators of the library's assembly. It is a module
// of its own so that users of the library do not depend on avo. Run go generate
// in this folder.
package asmgen

//go:generate go run ./flood -pkg kernel -out ../../flood/internal/kernel/avx2_amd64.s -stubs ../../flood/internal/kernel/avx2_amd64.go
//go:generate go run ./tile -pkg tile -out ../tile/vector_amd64.s -stubs ../tile/vector_amd64.go
//go:generate go run ./closure -pkg closure -out ../../closure/avx2_amd64.s -stubs ../../closure/avx2_amd64.go
