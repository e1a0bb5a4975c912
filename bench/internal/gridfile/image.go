package gridfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"example.com/gridlab/bench/internal/sys/textio"
	"example.com/gridlab/impl/grid"
)

const pngMagic = "\x89PNG\r\n\x1a\n"

// A Threshold is the least grey of an image's open pixels, in its own depth. At 0, the light ones are open.
type Threshold uint16

// ReadBoard reads a PNG image or a Moving AI map. The open pixels or cells are set.
func (t Threshold) ReadBoard(name string, source io.Reader) (*grid.Board, error) {
	return t.ReadImageOr(name, source, func(r *textio.Reader) (*grid.Board, error) {
		if t != 0 {
			return nil, fmt.Errorf("%s is no PNG image, so --threshold means nothing", name)
		}
		return ReadMap(r)
	})
}

// ReadImageOr reads a PNG image, which it tells by its content, and leaves any other file to readText.
func (t Threshold) ReadImageOr(name string, source io.Reader, readText func(*textio.Reader) (*grid.Board, error)) (*grid.Board, error) {
	unzipped, err := textio.Unzip(source)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, textio.Cause(err))
	}
	buffered := bufio.NewReader(unzipped)
	var board *grid.Board
	switch head, _ := buffered.Peek(len(pngMagic)); {
	case string(head) == pngMagic:
		board, err = t.readPNG(buffered)
	case slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff"}, strings.ToLower(filepath.Ext(name))):
		err = errors.New("it is not a PNG image, and no other kind is read")
	default:
		return readText(textio.NewReader(name, buffered))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, textio.Cause(err))
	}
	return board, nil
}

func (t Threshold) readPNG(source io.Reader) (*grid.Board, error) {
	var file bytes.Buffer
	config, err := png.DecodeConfig(io.TeeReader(io.LimitReader(source, textio.MaxFileBytes), &file))
	if err != nil {
		return nil, unreadable(err)
	}
	if max(config.Width, 64) > grid.MaxCells/max(config.Height, 64) {
		return nil, fmt.Errorf("a %d×%d image is larger than the limit of %d cells", config.Width, config.Height, grid.MaxCells)
	}
	if _, err := file.ReadFrom(io.LimitReader(source, textio.MaxFileBytes)); err != nil {
		return nil, err
	}
	layout, data, err := splitPNG(file.Bytes())
	if err != nil {
		return nil, unreadable(err)
	}
	if decoded := layout.decodedBytes(); decoded > textio.MaxFileBytes {
		return nil, fmt.Errorf("decoding it takes %s bytes, which is over the limit of %s; save it in 8-bit grey, with no transparency or interlacing",
			humanize.Comma(decoded), humanize.IBytes(textio.MaxFileBytes))
	}
	if err := layout.checkRows(data); err != nil {
		return nil, unreadable(err)
	}
	img, err := png.Decode(&file)
	if err != nil {
		return nil, unreadable(err)
	}
	return t.boardOf(img, layout.depth)
}

// boardOf takes an image whose samples had so many bits in its file.
func (t Threshold) boardOf(img image.Image, depth int64) (*grid.Board, error) {
	switch {
	case t > math.MaxUint8 && depth < 16:
		return nil, fmt.Errorf("its greys end at 255, so none reaches --threshold %d", t)
	case t > 0:
		return grid.FromImageAtLeast(img, uint16(t))
	case grid.HidesShades(img):
		return nil, errors.New("it has three shades or more, but all are dark or all are light; give fill or regions the least grey that is open, as in --threshold 1")
	}
	return grid.FromImage(img)
}

func unreadable(err error) error {
	if _, isUnsupported := errors.AsType[png.UnsupportedError](err); isUnsupported {
		return err
	}
	return fmt.Errorf("the image is damaged: %w", err)
}
