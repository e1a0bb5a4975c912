package pixels

import (
	"bytes"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"example.com/gridlab/impl/internal/guard"
)

// guarded returns n elements beside a page that may not be touched.
func guarded[T byte | int32](t *testing.T, n int, atStart bool) []T {
	var one T
	size := int(unsafe.Sizeof(one))
	words := guard.Words(t, (n*size+7)/8, atStart)
	all := unsafe.Slice((*T)(unsafe.Pointer(&words[0])), len(words)*8/size)
	if atStart {
		return all[:n]
	}
	return all[len(all)-n:]
}

func eachWidth(test func(random *rand.Rand, width int, atStart bool)) {
	defer func(had bool) { hasVectors = had }(hasVectors)
	random := rand.New(rand.NewPCG(1, 2))
	for _, vectors := range []bool{hasVectors, false} {
		hasVectors = vectors
		for _, width := range []int{1, 7, 8, 9, 31, 32, 33, 63, 64, 65, 72, 127, 128, 129, 255, 256, 257, 1000} {
			test(random, width, true)
			test(random, width, false)
		}
	}
}

func has(words []uint64, x int) bool { return words[x/64]>>(x%64)&1 != 0 }

func TestPacking(t *testing.T) {
	eachWidth(func(random *rand.Rand, width int, atStart bool) {
		row, quads := guarded[byte](t, width, atStart), guarded[byte](t, 4*width, atStart)
		var set Set
		var members [256]bool
		for i := range quads {
			row[i/4], quads[i] = byte(random.Uint32()), byte(120+random.IntN(16))
			if b := byte(random.Uint32()); i < 100 {
				set.Add(b)
				members[b] = true
			}
		}
		box := Box{[4]byte{121, 0, 122, 120}, [4]byte{13, 255, 133, 12}}
		expect := func(name string, pack func([]uint64), want func(x int) bool) {
			words := guard.Words(t, (width+63)/64, atStart)
			words[len(words)-1]--
			pack(words)
			for x := range 64 * len(words) {
				if has(words, x) != (x < width && want(x)) {
					t.Fatalf("%s: bit %d of %d is wrong, with vectors %v", name, x, width, hasVectors)
				}
			}
		}
		expect("bytes", func(w []uint64) { PackBytes(w, row, &set) }, func(x int) bool { return members[row[x]] })
		expect("quads", func(w []uint64) { PackQuads(w, quads, &box) }, func(x int) bool {
			q := quads[4*x:]
			return 121 <= q[0] && q[0] <= 134 && 122 <= q[2] && q[3] <= 132
		})
		expect("light", func(w []uint64) { PackLight(w, quads) }, func(x int) bool {
			return color.GrayModel.Convert(color.RGBA{quads[4*x], quads[4*x+1], quads[4*x+2], 255}).(color.Gray).Y >= 128
		})
	})
}

func TestPainting(t *testing.T) {
	eachWidth(func(random *rand.Rand, width int, atStart bool) {
		words := guard.Words(t, (width+63)/64, atStart)
		for i := range words {
			words[i] = []uint64{random.Uint64(), random.Uint64(), random.Uint64() | random.Uint64(), 0, 1<<64 - 1, 0x5555555555555555}[random.IntN(6)]
		}
		row, quads := guarded[byte](t, width, atStart), guarded[byte](t, 4*width, atStart)
		var wantRow, wantQuads []byte
		values, wantRuns := []int32{-1}, make([]int32, width)
		for x := range width {
			row[x], quads[4*x+1] = 9, 9
			if !has(words, x) {
				wantRow, wantQuads = append(wantRow, 9), append(wantQuads, 0, 9, 0, 0)
				continue
			}
			if x == 0 || !has(words, x-1) {
				values = append(values, random.Int32())
			}
			wantRow, wantQuads, wantRuns[x] = append(wantRow, 200), append(wantQuads, 1, 2, 3, 200), values[len(values)-1]
		}
		PaintBytes(row, words, 200)
		PaintQuads(quads, words, [4]byte{1, 2, 3, 200})
		some := guard.Words(t, len(words), atStart)
		for i := range some {
			some[i] = words[i] & random.Uint64()
		}
		for x := range wantRuns {
			if !has(some, x) {
				wantRuns[x] = 0
			}
		}
		runs, spared := guarded[int32](t, width, atStart), guarded[int32](t, len(values)+Spare, false)
		copy(spared, values)
		runs[0], runs[width-1] = -1, -1
		PaintRuns(runs, some, words, spared)
		if !bytes.Equal(row, wantRow) || !bytes.Equal(quads, wantQuads) || !slices.Equal(runs, wantRuns) {
			t.Fatalf("width %d with vectors %v: bytes %v, quads %v", width, hasVectors, bytes.Equal(row, wantRow), bytes.Equal(quads, wantQuads))
		}
	})
}
