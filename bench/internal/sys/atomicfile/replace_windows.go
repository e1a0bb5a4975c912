package atomicfile

import (
	"bytes"
	"io"

	"github.com/google/renameio/v2/maybe"
)

// replaceFile makes all the content before it touches the file, since Windows cannot
// replace one atomically.
func replaceFile(path string, write func(io.Writer) error) error {
	var content bytes.Buffer
	if err := write(&content); err != nil {
		return err
	}
	return maybe.WriteFile(path, content.Bytes(), 0o666)
}
