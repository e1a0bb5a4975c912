package textio

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// decode undoes gzip, and then UTF-16 if there is a byte-order mark. Other bytes pass
// as they are, so a comment in a legacy code page does no harm.
func decode(source io.Reader) (io.Reader, error) {
	unzipped, err := Unzip(source)
	return transform.NewReader(unzipped, unicode.BOMOverride(transform.Nop)), err
}

// Unzip undoes gzip, if the source is gzipped.
func Unzip(source io.Reader) (io.Reader, error) {
	const gzipMagic = "\x1f\x8b"
	buffered := bufio.NewReader(source)
	head, err := buffered.Peek(len(gzipMagic))
	switch {
	case errors.Is(err, io.EOF):
		// A terminal would wait for more if it were read again.
		return bytes.NewReader(head), nil
	case string(head) == gzipMagic:
		return gzip.NewReader(buffered)
	}
	return buffered, err
}
