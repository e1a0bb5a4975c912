package count

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/gridlab/bench/internal/engine/build"
)

// A binary describes its code in the format of Go's internal/coverage, which no public package reads. It can also
// do so as text, but that takes five times as long as a whole count.
const formatVersion = 1

var errFormat = errors.New("its counters are missing, or in a format that is newer than gridlab")

// These are the headers of the file, and of a package in it.
type (
	codeHeader struct {
		_        [4]byte
		Version  uint32
		_        uint64
		Packages uint64
		_        [32]byte
	}
	packageHeader struct {
		_         [40]byte
		Functions uint32
	}
)

// A cursor reads a file's bytes, and keeps its first error.
type cursor struct {
	*bytes.Reader
	err error
}

func (c *cursor) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// at moves to an offset.
func (c *cursor) at(offset int) *cursor {
	_, err := c.Seek(int64(offset), io.SeekStart)
	c.fail(err)
	return c
}

func (c *cursor) number() int {
	value, err := binary.ReadUvarint(c)
	c.fail(err)
	return int(value)
}

func fixed[T codeHeader | packageHeader | uint32 | uint64](c *cursor) (value T) {
	c.fail(binary.Read(c, binary.LittleEndian, &value))
	return value
}

// text returns an entry of the table of strings that starts here.
func (c *cursor) text(index int) string {
	var entry []byte
	for i := min(c.number(), index+1); i > 0 && c.err == nil; i-- {
		entry = make([]byte, min(c.number(), c.Len()))
		_, err := io.ReadFull(c, entry)
		c.fail(err)
	}
	return string(entry)
}

// A code is the description of a counting binary.
type code struct {
	cursor
	find func(name string) build.CountedFile
	// functions has the blocks of those that have been read, by their packages and their indexes there.
	functions map[[2]int][]block
}

// readCode returns the one that a binary has left in a folder.
func readCode(dir string, find func(name string) build.CountedFile) (*code, error) {
	names, _ := fs.Glob(os.DirFS(dir), "covmeta.*")
	if len(names) != 1 {
		return nil, errFormat
	}
	data, err := os.ReadFile(filepath.Join(dir, names[0]))
	c := &code{cursor{bytes.NewReader(data), err}, find, map[[2]int][]block{}}
	if fixed[codeHeader](&c.cursor).Version != formatVersion || c.err != nil {
		return nil, errFormat
	}
	return c, nil
}

// blocksOf returns those of a function.
func (c *code) blocksOf(pkg, function int) (blocks []block) {
	if known := c.functions[[2]int{pkg, function}]; known != nil {
		return known
	}
	// The header of the file is followed by the offset of each package, and that of a package by those of its functions.
	start := int(fixed[uint64](c.at(binary.Size(codeHeader{}) + 8*pkg)))
	functions := int(fixed[packageHeader](c.at(start)).Functions)
	offsets := start + binary.Size(packageHeader{})
	body := start + int(fixed[uint32](c.at(offsets+4*function)))
	// A function has its number of blocks, its name and its file, and then the blocks.
	count := c.at(body).number()
	functionAt, fileAt := c.number(), c.number()
	first := int(c.Size()) - c.Len()
	file := c.find(c.at(offsets + 4*functions).text(fileAt))
	name := file.Package + "." + strings.TrimPrefix(c.at(offsets+4*functions).text(functionAt), "*")
	for c.at(first); len(blocks) < count && c.err == nil; {
		blocks = append(blocks, block{file, name, position{c.number(), c.number()}, position{c.number(), c.number()}, c.number()})
	}
	c.functions[[2]int{pkg, function}] = blocks
	return blocks
}
