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

// pngLayout is what a PNG says of its rows.
type pngLayout struct {
	width, height int64
	// depth is the bits of a sample, and kind the colour type.
	depth      int64
	kind       byte
	interlaced bool
	// isKeyed is true if a tRNS chunk makes some colours transparent.
	isKeyed bool
}

// These colour types have one sample a pixel.
const pngGrey, pngPaletted = 0, 3

// splitPNG returns the layout and the compressed rows of a file whose header png.DecodeConfig has
// passed. With [pngLayout.checkRows], it finds damage before any memory is spent on pixels, which png.Decode does not.
func splitPNG(file []byte) (l pngLayout, rows io.Reader, err error) {
	const framing = 12 // a length, a name and a checksum
	var data []io.Reader
	for name, chunks := "", file[len(pngMagic):]; name != "IEND"; {
		if len(chunks) < framing || int64(binary.BigEndian.Uint32(chunks)) > int64(len(chunks)-framing) {
			return l, nil, errors.New("it is cut short")
		}
		end := 8 + int(binary.BigEndian.Uint32(chunks))
		name = string(chunks[4:8])
		if crc32.ChecksumIEEE(chunks[4:end]) != binary.BigEndian.Uint32(chunks[end:]) {
			return l, nil, fmt.Errorf("its %q chunk has a wrong checksum", name)
		}
		switch body := chunks[8:end]; {
		case name == "IHDR" && l.width == 0:
			l.width, l.height = int64(binary.BigEndian.Uint32(body)), int64(binary.BigEndian.Uint32(body[4:]))
			l.depth, l.kind, l.interlaced = int64(body[8]), body[9], body[12] != 0
		case name == "tRNS":
			l.isKeyed = true
		case name == "IDAT":
			data = append(data, bytes.NewReader(body))
		}
		chunks = chunks[end+4:]
	}
	return l, io.MultiReader(data...), nil
}

// A pngPass holds every so many pixels, from a first one.
type pngPass struct{ left, top, across, down int64 }

func (l pngLayout) passes() []pngPass {
	if l.interlaced {
		return []pngPass{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}
	}
	return []pngPass{{across: 1, down: 1}}
}

func (l pngLayout) rowBytes(pass pngPass) int64 {
	width, samples := (l.width-pass.left+pass.across-1)/pass.across, [...]int64{pngGrey: 1, 2: 3, pngPaletted: 1, 4: 2, 6: 4}[l.kind]
	return (width*samples*l.depth + 7) / 8
}

// decodedBytes returns what png.Decode allocates: an image, a second one in parts if it is
// interlaced, and two rows for each pass. A pixel has four channels unless it is an index or plain grey.
func (l pngLayout) decodedBytes() int64 {
	total := l.width * l.height * ((l.depth + 7) / 8)
	if l.kind != pngPaletted && (l.kind != pngGrey || l.isKeyed) {
		total *= 4
	}
	if l.interlaced {
		total *= 2
	}
	for _, pass := range l.passes() {
		total += 2 * l.rowBytes(pass)
	}
	return total
}

func (l pngLayout) checkRows(compressed io.Reader) error {
	const lastFilter = 4
	unpacked, err := zlib.NewReader(compressed)
	if err != nil {
		return err
	}
	rows := bufio.NewReader(unpacked)
	for _, pass := range l.passes() {
		for y, size := pass.top, int(l.rowBytes(pass)); y < l.height && size > 0; y += pass.down {
			filter, errFilter := rows.ReadByte()
			_, errRow := rows.Discard(size)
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
	_, err = rows.ReadByte()
	if errors.Is(err, io.EOF) {
		return nil
	}
	return cmp.Or(err, errors.New("it has too many pixels for the size in its header"))
}
