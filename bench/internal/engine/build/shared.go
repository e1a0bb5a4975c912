package build

import (
	"slices"

	"example.com/gridlab/bench/internal/sys/textio"
)

var assigns = textio.Pattern(`^([-+*^|&]?=|\+\+)$`)

// variables returns those of the test files that a function may set, and those that it may read. One that it
// only assigns or adds to is a sink, and is not read.
func (s source) variables(function string) (sets, reads []string) {
	isValue := func(d declaration) bool { return slices.Contains(d, valueMark) }
	// What runs before every benchmark is not this one's doing.
	for _, name := range slices.DeleteFunc(s.reach(function), func(name string) bool { return name == "init" || name == "TestMain" }) {
		for _, d := range s[name] {
			if isValue(d) {
				d = d.value()
			}
			for i := 1; i+1 < len(d); i++ {
				if !slices.ContainsFunc(s[d[i]], isValue) {
					continue
				}
				isAssigned, startsStatement := assigns().MatchString(d[i+1]), d[i-1] == "{" || d[i-1] == ";"
				if isAssigned || startsStatement {
					sets = append(sets, d[i])
				}
				if !isAssigned {
					reads = append(reads, d[i])
				}
			}
		}
	}
	return sets, reads
}

// value returns a variable's declaration from its equals sign on. The names before that are declared, and not used.
func (d declaration) value() declaration {
	if at := slices.Index(d, "="); at >= 0 {
		return d[at:]
	}
	return nil
}

// withDependents returns those of a list of functions that changed, or read a variable which a changed
// one sets. Their input has changed too.
func (s source) withDependents(changed, all []string) []string {
	isSet := map[string]bool{}
	for _, function := range changed {
		sets, _ := s.variables(function)
		for _, name := range sets {
			isSet[name] = true
		}
	}
	return slices.DeleteFunc(all, func(function string) bool {
		_, reads := s.variables(function)
		return !slices.Contains(changed, function) && !slices.ContainsFunc(reads, func(name string) bool { return isSet[name] })
	})
}
