package textio

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// decode undoes gzip and wide encodings. Other bytes pass as they are, so a comment
// in a legacy code page does no harm.
func decode(source io.Reader) (io.Reader, error) {
	text, head, err := peek(source)
	if err == nil && bytes.HasPrefix(head, []byte{0x1f, 0x8b}) {
		var unzipped *gzip.Reader
		if unzipped, err = gzip.NewReader(text); err == nil {
			text, head, err = peek(unzipped)
		}
	}
	if err != nil {
		return nil, err
	}
	if wide := wideEncoding(head); wide != nil {
		return wide.NewDecoder().Reader(text), nil
	}
	return text, nil
}

func peek(source io.Reader) (text io.Reader, head []byte, err error) {
	buffered := bufio.NewReader(source)
	if head, err = buffered.Peek(4); errors.Is(err, io.EOF) {
		// A terminal would wait for more if it were read again.
		return bytes.NewReader(head), head, nil
	}
	return buffered, head, err
}

// wideEncoding goes by the byte-order mark, or else by where an ASCII first
// character has its zero byte.
func wideEncoding(head []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) }
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xff\xfe"), len(head) >= 2 && head[0] != 0 && head[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case starts("\xfe\xff"), len(head) >= 2 && head[0] == 0 && head[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}
