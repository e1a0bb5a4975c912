package stress

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"example.com/gridlab/bench/internal/sys/atomicfile"
)

// Save writes into dir the failing case, or all cases after a pass, and says what it wrote.
// The files' names start with the problem's, and replace those of an earlier test.
func (r Result) Save(dir, problem string) (string, error) {
	write := func(name, content string) error {
		path := filepath.Join(dir, problem+"-"+name)
		if err := atomicfile.CheckWritable(path); err != nil {
			return err
		}
		return os.WriteFile(path, []byte(content), 0o666)
	}
	stem := filepath.Join(dir, problem)
	if f := r.Failure; f != nil {
		return fmt.Sprintf("wrote %s-failure.in, .expected and .actual", stem),
			cmp.Or(write("failure.in", f.Input), write("failure.expected", f.Answer), write("failure.actual", f.Actual))
	}
	number := 0
	for input, answer := range r.all {
		number++
		if err := cmp.Or(write(fmt.Sprintf("%04d.in", number), input), write(fmt.Sprintf("%04d.expected", number), answer)); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("wrote %s-0001.in to %04d.in, each with its .expected", stem, number), nil
}
