package transcript

import (
	"slices"
	"strings"
)

// withoutStrayPrints deals with prints that stand where a user's own lines may stand too,
// as those of a benchmark's first call do. They are dropped if their key was also printed
// during a sample, or if they come between PASS and ok. Any other key that is first set among
// a package's results ends with that package.
func withoutStrayPrints(lines []Line, printed map[string]bool) (kept []Line) {
	var local []Line
	lasting := map[string]bool{}
	header, amidResults, passed := -1, false, -1
	for _, line := range lines {
		key := ""
		if line.Kind == Config || line.Kind == Failure {
			_, key = classify(line.Text)
		}
		name := strings.TrimSuffix(key, ":")
		place := slices.Index(headerKeys, name)
		inHeader := place == 0 || header >= 0 && place > header
		header = -1
		switch {
		case inHeader:
			header, amidResults, passed = place, false, -1
		// A line without a number comes from a JSON event's own fields.
		case printed[key] && line.Number > 0:
			continue
		case line.Kind == Result:
			amidResults, passed = true, -1
		case line.Kind == Config && amidResults && !isHeaderKey(name) && !lasting[key]:
			local = append(local, Line{Config, key, line.Number})
		case line.Kind == Config:
			lasting[key] = true
		case line.Kind == End:
			if passed >= 0 && line.Text != "PASS" {
				kept = kept[:passed+len(slices.DeleteFunc(kept[passed:], func(l Line) bool { return l.Kind == Config }))]
			}
			kept, local, amidResults, passed = append(kept, local...), nil, false, -1
			if line.Text == "PASS" {
				passed = len(kept)
			}
		}
		kept = append(kept, line)
	}
	return kept
}
