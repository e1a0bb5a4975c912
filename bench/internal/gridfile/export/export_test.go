package export

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
)

func TestTheEndingPicksTheFormat(t *testing.T) {
	seeds, opts := []grid.Point{{X: 1, Y: 2}}, closure.Options{Rule: closure.Knight()}
	set, err := closure.Grow(t.Context(), seeds, opts)
	if err != nil {
		t.Fatal(err)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for name, start := range map[string]string{"a.txt": "1 2\n", "a.CSV": "1,2\n", "a.rle": "#CXRLE Pos=1,2", "a.png": "\x89PNG", "a.gif": "GIF89a", "a.jpg": ""} {
		path := filepath.Join(t.TempDir(), name)
		err := Closure(t.Context(), path, seeds, set, opts, func(note string) { t.Error(note) })
		// A write that is stopped must leave the first one whole.
		if Closure(stopped, path, nil, &closure.Set{}, opts, nil) == nil {
			t.Errorf("%s: a stopped write gave no error", name)
		}
		if content, _ := os.ReadFile(path); (err != nil) != (start == "") || !strings.HasPrefix(string(content), start) {
			t.Errorf("%s: %.20q, %v", name, content, err)
		}
	}
}

func TestARuleThatGollyWouldRefuseIsLeftOutWithANote(t *testing.T) {
	seeds := []grid.Point{{X: 1, Y: 2}}
	for leap, fits := range map[int]bool{44: true, 45: false, 600: false} {
		opts := closure.Options{Rule: closure.Rule{P: 1, Q: leap, Threshold: 4}}
		set, _ := closure.Grow(t.Context(), seeds, opts)
		path, noted := filepath.Join(t.TempDir(), "a.rle"), ""
		err := Closure(t.Context(), path, seeds, set, opts, func(note string) { noted = note })
		content, _ := os.ReadFile(path)
		if err != nil || strings.Contains(string(content), "rule =") != fits || strings.Contains(noted, "does not fit") == fits || !strings.HasSuffix(string(content), "\no!\n") {
			t.Errorf("a leap of %d: %.100q, %q, %v", leap, content, noted, err)
		}
	}
}
