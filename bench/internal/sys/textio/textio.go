// Package textio reads text the way people save and type it. Every reader of files in
// the lab goes through it. A file gives the same lines whether or not it is gzipped, is
// in UTF-16 with a byte-order mark, or has other line endings, stray spaces or
// typographic minus signs.
package textio

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
)

// The largest file, once unzipped, and the longest line that are read.
const (
	MaxFileBytes = 2 << 30
	MaxLineBytes = 256 << 20
)

// Reader yields the lines of one file that are not blank.
type Reader struct {
	name           string
	scanner        *bufio.Scanner
	line, indented string
	number         int
	again          bool
	size           int64
	err            error
}

// Read opens path, or stdin if path is "" or "-", and gives it to parse.
func Read[T any](path string, stdin io.Reader, parse func(*Reader) (T, error)) (T, error) {
	return ReadRaw(path, stdin, func(name string, source io.Reader) (T, error) { return parse(NewReader(name, source)) })
}

// ReadRaw is [Read] for a parser that needs the bytes as they are.
func ReadRaw[T any](path string, stdin io.Reader, parse func(name string, source io.Reader) (T, error)) (T, error) {
	if NameOf(path) != path {
		return parse(NameOf(path), stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		var none T
		return none, fmt.Errorf("%s: %w", path, Cause(err))
	}
	defer func() { _ = file.Close() }()
	return parse(path, file)
}

// NameOf returns what messages call the file at path.
func NameOf(path string) string {
	if path == "" || path == "-" {
		return "standard input"
	}
	return path
}

// Cause strips the operation and the path from an error of the file system.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}

// NewReader reads from source, and calls it name in errors.
func NewReader(name string, source io.Reader) *Reader {
	r := &Reader{name: name}
	text, err := decode(source)
	if err != nil {
		r.err = fmt.Errorf("%s: %w", name, Cause(err))
		return r
	}
	r.scanner = bufio.NewScanner(text)
	r.scanner.Buffer(make([]byte, 64<<10), MaxLineBytes)
	r.scanner.Split(lineSplitter())
	return r
}

// lineSplitter ends a line at LF, CRLF or CR. It remembers how far it has looked,
// so a long line that comes in small pieces still takes linear time.
func lineSplitter() bufio.SplitFunc {
	searched := 0
	return func(data []byte, atEOF bool) (int, []byte, error) {
		end := len(data)
		if i := bytes.IndexAny(data[searched:], "\r\n\x00"); i >= 0 {
			end = searched + i
		}
		switch {
		case end < len(data) && data[end] == 0:
			return 0, nil, errors.New("a NUL byte: this is not text in UTF-8, or in UTF-16 with a byte-order mark")
		case !atEOF && (end == len(data) || end == len(data)-1 && data[end] == '\r'):
			searched = end
			return 0, nil, nil
		case len(data) == 0:
			return 0, nil, nil
		}
		searched = 0
		if bytes.HasPrefix(data[end:], []byte("\r\n")) {
			return end + 2, data[:end], nil
		}
		return min(end+1, len(data)), data[:end], nil
	}
}

// Next moves to the next line that is not blank. After it returns false, see Err.
func (r *Reader) Next() bool {
	if r.again {
		r.again = false
		return true
	}
	for r.err == nil && r.scanner.Scan() {
		r.number++
		r.size += int64(len(r.scanner.Bytes())) + 1
		if r.size > MaxFileBytes {
			r.err = r.Errorf("the file is larger than the limit of %s", humanize.IBytes(MaxFileBytes))
			return false
		}
		r.indented = tidy(r.scanner.Text())
		r.line = strings.TrimSpace(r.indented)
		if r.line != "" {
			return true
		}
	}
	if r.err == nil && r.scanner.Err() != nil {
		cause := Cause(r.scanner.Err())
		if errors.Is(cause, bufio.ErrTooLong) {
			cause = fmt.Errorf("the line is longer than the limit of %s", humanize.IBytes(MaxLineBytes))
		}
		r.err = r.ErrorAt(r.number+1, "%w", cause)
	}
	return false
}

// Back makes the next call of Next stay on this line.
func (r *Reader) Back() { r.again = true }

// Line returns the current line, without the space round it.
func (r *Reader) Line() string { return r.line }

// Indented returns the current line with the space round it.
func (r *Reader) Indented() string { return r.indented }

// Number returns the number of the current line, counted from 1.
func (r *Reader) Number() int { return r.number }

// Name returns what the file is called in errors.
func (r *Reader) Name() string { return r.name }

// Err returns what stopped Next, unless that was the end of the file.
func (r *Reader) Err() error { return r.err }

// Errorf returns an error that names the file and the current line. If reading
// failed, it returns that failure, which is then the real cause.
func (r *Reader) Errorf(format string, args ...any) error {
	if r.err != nil {
		return r.err
	}
	return r.ErrorAt(max(r.number, 1), format, args...)
}

// ErrorAt returns an error that names the file and a line.
func (r *Reader) ErrorAt(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", r.name, line, fmt.Errorf(format, args...))
}

var (
	signs      = strings.NewReplacer("\u2212", "-", "\u2013", "-", "\ufeff", "", "\u200b", "")
	wideSpaces = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u2009", " ", "\u3000", " ")
	// A no-break space before three digits may group thousands, so it is not a separator.
	groupedDigits = Pattern(`\d[\x{a0}\x{202f}\x{2009}]\d{3}\b`)
)

func tidy(line string) string {
	if !isASCII(line) {
		line = signs.Replace(line)
		if !groupedDigits().MatchString(line) {
			line = wideSpaces.Replace(line)
		}
	}
	// DOS ends a file with Ctrl-Z.
	return strings.TrimSuffix(line, "\x1a")
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
