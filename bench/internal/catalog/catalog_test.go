package catalog

import (
	"regexp"
	"testing"
)

// benchstat orders its columns for a whole file, and reads a hyphen as GOMAXPROCS.
func TestNamesSuitBenchstat(t *testing.T) {
	plain, seen := regexp.MustCompile(`^\w+$`), map[string]bool{}
	for _, problem := range Problems() {
		for _, c := range problem.Contenders {
			if seen[c.Name] || !plain.MatchString(c.Name) || c.Idea == "" {
				t.Errorf("%q needs a plain name of its own, and an idea", c.Name)
			}
			seen[c.Name] = true
		}
	}
	for path, want := range map[string]string{"a/maze512-1-0.map": "maze512_1_0", "n=2 <é>.rle.gz": "n_2__é_", ".map": "_map", "-": "stdin"} {
		if got := caseName(path); got != want {
			t.Errorf("%s: got %s", path, got)
		}
	}
}
