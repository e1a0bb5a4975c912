package gridfile

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
)

// pngLayout is what a PNG's header says of its rows.
type pngLayout struct {
	width, height, bitsPerPixel int
	interlaced                  bool
}

// checkPNG finds damage before any memory is spent on pixels, which png.Decode does not.
func checkPNG(chunks []byte, layout pngLayout) error {
	const framing = 12 // a length, a name and a checksum
	var data []io.Reader
	for name := ""; name != "IEND"; {
		if len(chunks) < framing || int64(binary.BigEndian.Uint32(chunks)) > int64(len(chunks)-framing) {
			return errors.New("it is cut short")
		}
		end := 8 + int(binary.BigEndian.Uint32(chunks))
		name = string(chunks[4:8])
		if crc32.ChecksumIEEE(chunks[4:end]) != binary.BigEndian.Uint32(chunks[end:]) {
			return fmt.Errorf("its %q chunk has a wrong checksum", name)
		}
		if name == "IDAT" {
			data = append(data, bytes.NewReader(chunks[8:end]))
		}
		chunks = chunks[end+4:]
	}
	unpacked, err := zlib.NewReader(io.MultiReader(data...))
	if err != nil {
		return err
	}
	return layout.checkRows(bufio.NewReader(unpacked))
}

// A pngPass holds every so many pixels, from a first one.
type pngPass struct{ left, top, across, down int }

var interlacedPasses = []pngPass{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}

func (l pngLayout) checkRows(rows *bufio.Reader) error {
	const lastFilter = 4
	passes := []pngPass{{across: 1, down: 1}}
	if l.interlaced {
		passes = interlacedPasses
	}
	for _, pass := range passes {
		width := (l.width - pass.left + pass.across - 1) / pass.across
		for y := pass.top; y < l.height && width > 0; y += pass.down {
			filter, errFilter := rows.ReadByte()
			_, errRow := rows.Discard((width*l.bitsPerPixel + 7) / 8)
			switch err := cmp.Or(errFilter, errRow); {
			case errors.Is(err, io.EOF):
				return errors.New("it has too few pixels for the size in its header")
			case err != nil:
				return err
			case filter > lastFilter:
				return fmt.Errorf("row %d has the unknown filter %d", y, filter)
			}
		}
	}
	_, err := rows.ReadByte()
	if errors.Is(err, io.EOF) {
		return nil
	}
	return cmp.Or(err, errors.New("it has too many pixels for the size in its header"))
}
