package gridfile

import (
	"bytes"
	"regexp"
	"slices"
	"testing"
)

var oneLocatedLine = regexp.MustCompile(`^f(:\d+)?: [^\n]+$`)

// accepted checks that a refusal is one line that names the file.
func accepted(t *testing.T, err error) bool {
	if err != nil && !oneLocatedLine.MatchString(err.Error()) {
		t.Errorf("a badly formed error: %q", err)
	}
	return err == nil
}

func fuzzSeeds(t *testing.T, text string) {
	seeds, err := seedsOf(text)
	if !accepted(t, err) || len(seeds.Points) > 10_000 {
		return
	}
	var written bytes.Buffer
	_ = WritePoints(&written, slices.Values(seeds.Points), ' ')
	if again, err := seedsOf(written.String()); err != nil || !slices.Equal(again.Points, seeds.Points) {
		t.Errorf("%v read back as %v, %v", seeds.Points, again.Points, err)
	}
}

func FuzzPoints(f *testing.F) {
	for _, text := range pointLists {
		f.Add(text)
	}
	f.Fuzz(fuzzSeeds)
}

func FuzzRLE(f *testing.F) {
	f.Add("#CXRLE Pos=-2,-9\nx = 3, y = 2, rule = B3/S23\n2o$2bo3$\n.A!")
	f.Fuzz(fuzzSeeds)
}

func FuzzMap(f *testing.F) {
	f.Add(smallMap)
	f.Fuzz(func(t *testing.T, text string) {
		board, err := ReadMap(reader(text))
		if !accepted(t, err) {
			return
		}
		for p := range board.All() {
			if !board.Inside(p) {
				t.Fatalf("%v is set outside the board", p)
			}
		}
	})
}
