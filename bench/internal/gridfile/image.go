package gridfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"example.com/gridlab/bench/internal/sys/textio"
	"example.com/gridlab/impl/grid"
)

const pngMagic = "\x89PNG\r\n\x1a\n"

// ReadBoard reads a PNG image or a Moving AI map. The light pixels or the open cells are set.
func ReadBoard(name string, source io.Reader) (*grid.Board, error) {
	return ReadImageOr(name, source, ReadMap)
}

// ReadImageOr reads a PNG image, which it tells by its content, and leaves any other file to readText.
func ReadImageOr(name string, source io.Reader, readText func(*textio.Reader) (*grid.Board, error)) (*grid.Board, error) {
	unzipped, err := textio.Unzip(source)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, textio.Cause(err))
	}
	buffered := bufio.NewReader(unzipped)
	var board *grid.Board
	switch head, _ := buffered.Peek(len(pngMagic)); {
	case string(head) == pngMagic:
		board, err = readPNG(buffered)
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

func readPNG(source io.Reader) (*grid.Board, error) {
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
	return grid.FromImage(img)
}

func unreadable(err error) error {
	if _, isUnsupported := errors.AsType[png.UnsupportedError](err); isUnsupported {
		return err
	}
	return fmt.Errorf("the image is damaged: %w", err)
}
