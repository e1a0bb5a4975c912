package count

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/gridlab/bench/internal/engine/build"
)

// A binary writes its counters in the format of Go's internal/coverage, which no public package reads. It can also
// write them as text, but lists every block that did not run, which takes five times as long as a whole count.
const formatVersion, varintFlavour = 1, 2

var errFormat = errors.New("its counters are missing, or in a format that is newer than gridlab")

// These are the headers of the file of counters, of the file that describes the code, and of a package in that.
type (
	countersHeader struct {
		_                    [4]byte
		Version              uint32
		_                    [16]byte
		Flavour              uint8
		_                    [7]byte
		Functions            uint64
		StringsSize, ArgSize uint32
	}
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

// open takes the one file of a folder whose name has a prefix.
func open(dir, prefix string) *cursor {
	names, _ := fs.Glob(os.DirFS(dir), prefix+"*")
	if len(names) != 1 {
		return &cursor{bytes.NewReader(nil), errFormat}
	}
	data, err := os.ReadFile(filepath.Join(dir, names[0]))
	return &cursor{bytes.NewReader(data), err}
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

func fixed[T countersHeader | codeHeader | packageHeader | uint32 | uint64](c *cursor) (value T) {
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

// readCounters returns the profile that one process has left in a folder.
func readCounters(dir string, find func(name string) build.CountedFile) (profile, error) {
	counters, code := open(dir, "covcounters."), open(dir, "covmeta.")
	header, described := fixed[countersHeader](counters), fixed[codeHeader](code)
	if header.Version != formatVersion || header.Flavour != varintFlavour || described.Version != formatVersion {
		return nil, errFormat
	}
	const alignment = 4
	counters.at((binary.Size(header) + int(header.StringsSize+header.ArgSize) + alignment - 1) &^ (alignment - 1))
	p := profile{}
	for i := uint64(0); i < header.Functions && counters.err == nil && code.err == nil; i++ {
		blocks, pkg, function := counters.number(), counters.number(), counters.number()
		// The header of the code is followed by the offset of each package, and that of a package by those of its functions.
		start := int(fixed[uint64](code.at(binary.Size(described) + 8*pkg)))
		functions := int(fixed[packageHeader](code.at(start)).Functions)
		offsets := start + binary.Size(packageHeader{})
		body := start + int(fixed[uint32](code.at(offsets+4*function)))

		// A function has its number of blocks, its name and its file, and then the blocks.
		if code.at(body).number() != blocks {
			return nil, errFormat
		}
		code.number()
		name := code.number()
		first := int(code.Size()) - code.Len()
		file := find(code.at(offsets + 4*functions).text(name))
		code.at(first)
		for range blocks {
			b := block{file, position{code.number(), code.number()}, position{code.number(), code.number()}, code.number()}
			if count := counters.number(); count > 0 {
				p[b] += float64(count)
			}
		}
	}
	if counters.err != nil || code.err != nil {
		return nil, errFormat
	}
	return p, nil
}
