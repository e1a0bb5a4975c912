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
			for trial := range 20 {
				test(random, width, trial%2 == 0)
			}
		}
	}
}

func has(words []uint64, x int) bool { return words[x/64]>>(x%64)&1 != 0 }

// blotch fills pixels of some depth with noise, or with long runs.
func blotch(random *rand.Rand, row []byte, depth int, pick func() byte) {
	run := []int{1, 3, 100}[random.IntN(3)]
	for at := 0; at < len(row); at += depth {
		if at > 0 && random.IntN(run) > 0 {
			copy(row[at:at+depth], row[at-depth:])
			continue
		}
		for i := range depth {
			row[at+i] = pick()
		}
	}
}

// someSet returns one byte, a range or scattered bytes, and a way to pick bytes in and near it.
func someSet(random *rand.Rand) (set Set, members [256]bool, pick func() byte) {
	low, kind := random.IntN(256), random.IntN(3)
	high := low + min(kind, 1)*random.IntN(256-low)
	for b := low; b <= high; b++ {
		members[b] = kind < 2 || random.IntN(3) > 0
	}
	set.SetWhere(len(members), func(b int) bool { return members[b] })
	return set, members, func() byte { return byte([]int{low, high, random.IntN(256)}[random.IntN(3)] + random.IntN(3) - 1) }
}

func TestEveryRangeHoldsItsBytesAndNoOthers(t *testing.T) {
	for i := range 1 << 16 {
		low, span := byte(i), byte(i>>8)
		// Its neighbours must not disturb a range, so they get others.
		r := rangesOf(uint32(low)<<8|uint32(^low)*0x01010001, uint32(span)<<8|uint32(low)*0x01010001)
		for b := range 256 {
			if isOutside := r.outside(uint64(b)*eachByte)>>15&1 != 0; isOutside != (byte(b)-low > span) {
				t.Fatalf("%d is wrong for %d and the %d after it", b, low, span)
			}
		}
	}
}

func TestPacking(t *testing.T) {
	eachWidth(func(random *rand.Rand, width int, atStart bool) {
		row, quads := guarded[byte](t, width, atStart), guarded[byte](t, 4*width, atStart)
		set, members, pick := someSet(random)
		blotch(random, row, 1, pick)
		blotch(random, quads, 4, func() byte { return byte(120 + random.IntN(16)) })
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

func TestOnePixelBreaksAFlatRow(t *testing.T) {
	for x := range 64 {
		row, words := make([]byte, 64), []uint64{0}
		row[x] = 9
		if packEqual(words, row, 0); words[0] != ^(1 << x) {
			t.Errorf("equal: column %d gives %x", x, words[0])
		}
		if packRange(words, row, rangesOf(0, 0)); words[0] != ^(1 << x) {
			t.Errorf("range: column %d gives %x", x, words[0])
		}
	}
}

func TestTakingRuns(t *testing.T) {
	eachWidth(func(random *rand.Rand, width int, atStart bool) {
		expect := func(row, mark []byte, isLike func(pixel []byte) bool, take func(x, end int) (left, right int)) {
			want, depth, first := slices.Clone(row), len(mark), random.IntN(width)
			end, left := first+1+random.IntN(width-first), first
			for left < end && !isLike(row[left*depth:]) {
				left++
			}
			right := left
			for isMet := left < end; isMet && right < width && isLike(row[right*depth:]); right++ {
				copy(want[right*depth:], mark)
			}
			for ; left < right && left > 0 && isLike(row[(left-1)*depth:]); left-- {
				copy(want[(left-1)*depth:], mark)
			}
			if gotLeft, gotRight := take(first, end); gotLeft != left || gotRight != right || !bytes.Equal(row, want) {
				t.Fatalf("[%d,%d) of %d at depth %d: got [%d,%d), want [%d,%d)", first, end, width, depth, gotLeft, gotRight, left, right)
			}
		}
		row, quads := guarded[byte](t, width, atStart), guarded[byte](t, 4*width, atStart)
		set, members, pick := someSet(random)
		box, mark := Box{Span: [4]byte{6, 7, 255, 6}}, [4]byte{9, 1, 2, 3}
		blotch(random, row, 1, pick)
		blotch(random, quads, 4, func() byte { return byte(random.IntN(8)) })
		// Later searches meet the marks of earlier ones.
		for other, exists := set.Other(); exists && random.IntN(8) > 0; {
			expect(row, []byte{other}, func(p []byte) bool { return members[p[0]] }, func(x, end int) (int, int) { return set.TakeRun(row, x, end, other) })
			expect(quads, mark[:], func(p []byte) bool { return p[0] < 7 && p[3] < 7 }, func(x, end int) (int, int) { return box.TakeRun(quads, x, end, mark) })
		}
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
		for x := range width {
			row[x], quads[4*x+1] = 9, 9
			if !has(words, x) {
				wantRow, wantQuads = append(wantRow, 9), append(wantQuads, 0, 9, 0, 0)
				continue
			}
			wantRow, wantQuads = append(wantRow, 200), append(wantQuads, 1, 2, 3, 200)
		}
		PaintBytes(row, words, 200)
		PaintQuads(quads, words, [4]byte{1, 2, 3, 200})
		if !bytes.Equal(row, wantRow) || !bytes.Equal(quads, wantQuads) {
			t.Fatalf("width %d with vectors %v: bytes %v, quads %v", width, hasVectors, bytes.Equal(row, wantRow), bytes.Equal(quads, wantQuads))
		}
	})
}
