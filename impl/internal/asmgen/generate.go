// Package asmgen holds the programs that write the library's assembly, using avo. It is
// a module of its own so that users of the library do not depend on avo. Run go generate
// in this folder.
package asmgen

//go:generate go run ./flood -pkg kernel -out ../../flood/internal/kernel/avx2_amd64.s -stubs ../../flood/internal/kernel/avx2_amd64.go
//go:generate go run ./tile -pkg tile -out ../tile/vector_amd64.s -stubs ../tile/vector_amd64.go
//go:generate go run ./closure -pkg bitboard -out ../../closure/internal/bitboard/avx2_amd64.s -stubs ../../closure/internal/bitboard/avx2_amd64.go
//go:generate go run ./hull -pkg hull -out ../../closure/internal/hull/avx2_amd64.s -stubs ../../closure/internal/hull/avx2_amd64.go
//go:generate go run ./forest -pkg forest -out ../forest/avx2_amd64.s -stubs ../forest/avx2_amd64.go
//go:generate go run ./pixels -pkg pixels -out ../pixels/avx2_amd64.s -stubs ../pixels/avx2_amd64.go
