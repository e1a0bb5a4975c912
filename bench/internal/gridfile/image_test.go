package gridfile

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"image/png"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// encoded draws white, black, transparent and light grey in a row.
func encoded(t *testing.T, img draw.Image) []byte {
	for x, c := range []color.Color{color.White, color.Black, color.NRGBA{255, 255, 255, 0}, color.Gray{200}} {
		img.Set(x, 0, c)
	}
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestLightPixelsAreOpenInEveryKindOfPNG(t *testing.T) {
	r := image.Rect(0, 0, 4, 1)
	for _, img := range []draw.Image{image.NewGray(r), image.NewGray16(r), image.NewRGBA(r), image.NewNRGBA(r), image.NewNRGBA64(r), image.NewPaletted(r, palette.Plan9)} {
		var zipped bytes.Buffer
		w := gzip.NewWriter(&zipped)
		_, _ = w.Write(encoded(t, img))
		_ = w.Close()
		for _, file := range [][]byte{encoded(t, img), zipped.Bytes()} {
			if open, err := Threshold(0).ReadBoard("f", bytes.NewReader(file)); err != nil || fmt.Sprint(slices.Collect(open.All())) != "[(0,0) (3,0)]" {
				t.Errorf("%T: %v, %v", img, slices.Collect(open.All()), err)
			}
		}
	}
}

// greyPNG wraps rows of 8-bit pixels, which need not fit the size.
func greyPNG(width, height int64, interlaced bool, rows []byte) []byte {
	return pngOf(pngLayout{width: width, height: height, depth: 8, interlaced: interlaced}, rows)
}

func pngOf(l pngLayout, rows []byte) []byte {
	file := []byte(pngMagic)
	chunk := func(name string, data []byte) {
		body := append([]byte(name), data...)
		file = binary.BigEndian.AppendUint32(append(binary.BigEndian.AppendUint32(file, uint32(len(data))), body...), crc32.ChecksumIEEE(body))
	}
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, _ = w.Write(rows)
	_ = w.Close()
	size := binary.BigEndian.AppendUint64(nil, uint64(l.width<<32|l.height))
	chunk("IHDR", append(size, byte(l.depth), l.kind, 0, 0, map[bool]byte{true: 1}[l.interlaced]))
	if l.kind == pngPaletted {
		chunk("PLTE", make([]byte, 6))
	}
	if l.isKeyed {
		chunk("tRNS", make([]byte, map[byte]int{pngGrey: 2, 2: 6, pngPaletted: 1}[l.kind]))
	}
	chunk("IDAT", packed.Bytes())
	chunk("IEND", nil)
	return file
}

func TestTheCheckOfInterlacedRowsAgreesWithTheDecoder(t *testing.T) {
	for _, size := range [][2]int64{{1, 1}, {1, 9}, {2, 3}, {5, 4}, {9, 5}, {8, 8}} {
		good := 0
		for length := range 100 {
			file := greyPNG(size[0], size[1], true, make([]byte, length))
			_, want := png.Decode(bytes.NewReader(file))
			layout, rows, _ := splitPNG(file)
			if got := layout.checkRows(rows); (got == nil) != (want == nil) {
				t.Errorf("%v in %d bytes: %v, but the decoder says %v", size, length, got, want)
			} else if got == nil {
				good++
			}
		}
		if good != 1 {
			t.Errorf("%v: %d lengths pass", size, good)
		}
	}
}

func allocatedBy(work func()) int64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}

func TestTheLimitCountsWhatTheDecoderAllocates(t *testing.T) {
	// The decoder's tables and the allocator's rounding take no more than this.
	const slack = 200 << 10
	for kind, depths := range map[byte][]int64{pngGrey: {1, 2, 4, 8, 16}, 2: {8, 16}, pngPaletted: {1, 2, 4, 8}, 4: {8, 16}, 6: {8, 16}} {
		for i := range 4 * len(depths) {
			// Its rows are long enough to count too.
			want := pngLayout{width: 1 << 16, height: 8, depth: depths[i/4], kind: kind, interlaced: i&1 != 0, isKeyed: i&2 != 0 && kind < 4}
			var size int64
			for _, pass := range want.passes() {
				size += (1 + want.rowBytes(pass)) * want.height / pass.down
			}
			file := pngOf(want, make([]byte, size))
			layout, _, err := splitPNG(file)
			if err != nil || layout != want {
				t.Fatalf("got %+v, want %+v; %v", layout, want, err)
			}
			spent := allocatedBy(func() { _, err = png.Decode(bytes.NewReader(file)) })
			if counted := layout.decodedBytes(); err != nil || spent < counted || spent > counted+slack {
				t.Errorf("%+v: counted %d bytes, but the decoder took %d; %v", layout, counted, spent, err)
			}
		}
	}
}

func TestABadImageIsRefusedBeforeItsPixelsAreAllocated(t *testing.T) {
	good := encoded(t, image.NewNRGBA(image.Rect(0, 0, 4, 1)))
	claiming := func(side uint32) []byte {
		file := slices.Clone(good)
		binary.BigEndian.PutUint32(file[16:], side)
		binary.BigEndian.PutUint32(file[20:], side)
		binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
		return file
	}
	flipped := claiming(9000)
	flipped[len(flipped)-20] ^= 1
	badFilter := make([]byte, 2001*2000)
	badFilter[2001*1999] = 7
	for cause, file := range map[string][]byte{
		"too many pixels": greyPNG(2000, 2000, false, make([]byte, 2001*2001)), "row 1999 has the unknown filter 7": greyPNG(2000, 2000, false, badFilter),
		"too few pixels": claiming(9000), "cut short": claiming(9000)[:50], "wrong checksum": flipped, "unexpected EOF": good[:20],
		"limit of 1073741824 cells": claiming(32769), "takes 3,600,240,000 bytes": claiming(30_000), "not a PNG": []byte("\xff\xd8\xff\xe0JFIF...."),
		"takes 2,304,006,000 bytes": pngOf(pngLayout{width: 24_000, height: 24_000, depth: 1, isKeyed: true}, nil),
		"takes 3,200,330,000 bytes": pngOf(pngLayout{width: 20_000, height: 20_000, depth: 8, kind: 2, interlaced: true}, nil),
	} {
		var err error
		spent := allocatedBy(func() { _, err = Threshold(0).ReadBoard("f.png", bytes.NewReader(file)) })
		// On a 32-bit system, package png refuses the largest itself.
		named := strings.Contains(fmt.Sprint(err), cause) || strings.Contains(fmt.Sprint(err), "dimension overflow")
		if !strings.HasPrefix(fmt.Sprint(err), "f.png: ") || !named || spent > 1<<20 {
			t.Errorf("%s: %v, after %d bytes", cause, err, spent)
		}
	}
}
