package textio

import (
	"bytes"
	"compress/gzip"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
)

func readAll(source io.Reader) (lines []string, numbers []int, err error) {
	r := NewReader("f", source)
	for r.Next() {
		lines, numbers = append(lines, r.Line()), append(numbers, r.Number())
	}
	return lines, numbers, r.Err()
}

func zipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return out.String()
}

func TestEveryDressGivesTheSameLines(t *testing.T) {
	const clean = "1 -2\n\n3 4\n"
	wide := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		text, _ := unicode.UTF16(order, mark).NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
		return text
	}
	for name, text := range map[string]string{
		"clean": clean, "crlf": "1 -2\r\n\r\n3 4\r\n", "cr": "1 -2\r\r3 4\r", "bom": "\ufeff" + clean,
		"spaces": "\t1 -2  \n \n3\u00a04", "minus": "1 \u22122\n\n3 4\n\x1a", "gzip": zipped(clean),
		"utf-16le": wide(unicode.LittleEndian, unicode.UseBOM), "utf-16be": wide(unicode.BigEndian, unicode.UseBOM),
		"utf-16 gzip": zipped(wide(unicode.BigEndian, unicode.UseBOM)),
	} {
		for _, source := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			lines, numbers, err := readAll(source)
			if err != nil || !slices.Equal(lines, []string{"1 -2", "3 4"}) || !slices.Equal(numbers, []int{1, 3}) {
				t.Errorf("%s: %q at %v, %v", name, lines, numbers, err)
			}
		}
	}
}

func TestUnreadableFilesAreErrors(t *testing.T) {
	whole := zipped(strings.Repeat("1 2\n", 100))
	for text, want := range map[string]string{
		"ok 1\nab\x00c": "f:2: a NUL byte", whole[:len(whole)-4]: "unexpected EOF", "\x1f\x8b": "f: ",
		// UTF-16 without a mark, and UTF-32 in either order.
		"1\x00 \x002\x00": "f:1: a NUL byte", "\xff\xfe\x00\x001\x00\x00\x00": "f:1: a NUL byte", "\x00\x00\xfe\xff\x00\x00\x001": "f:1: a NUL byte",
	} {
		if _, _, err := readAll(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPrintableDisarmsEscapes(t *testing.T) {
	if got := Printable("a\x1b[2J\nb×"); got != "a\ufffd[2J b×" {
		t.Errorf("got %q", got)
	}
}

func FuzzReader(f *testing.F) {
	for _, text := range []string{"a\r\nb\rc\n", "\xff\xfea\x00", zipped("a\n")} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		lines, numbers, err := readAll(strings.NewReader(text))
		again, numbersAgain, errAgain := readAll(iotest.OneByteReader(strings.NewReader(text)))
		if (err == nil) != (errAgain == nil) || err == nil && (!slices.Equal(lines, again) || !slices.Equal(numbers, numbersAgain)) {
			t.Errorf("whole: %q, %v; bytewise: %q, %v", lines, err, again, errAgain)
		}
	})
}
