package seed

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"

	"example.com/gridlab/impl/grid"
)

//go:embed records.txt
var recordsFile string

// Best returns the n seeds with the largest closure known. Below 60, each n has a
// record of its own. From 60 on, one record serves every n with the same remainder
// modulo 12, by making its arms longer.
func Best(n int) ([]grid.Point, error) {
	if err := validate(n); err != nil {
		return nil, err
	}
	for line := range strings.Lines(recordsFile) {
		first, _, _ := strings.Cut(line, ";")
		if found, err := strconv.Atoi(first); err != nil || modelSize(found) != modelSize(n) {
			continue
		}
		d, err := parseDesign(line[strings.LastIndex(line, ";")+1:])
		if err != nil {
			return nil, fmt.Errorf("the record for n=%d is damaged: %w", n, err)
		}
		return d.seeds(n), nil
	}
	return nil, fmt.Errorf("there is no record for n=%d", n)
}
