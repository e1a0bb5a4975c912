package suite

import (
	"fmt"
	"regexp"
)

// Group is a case with the contenders that were chosen for it.
type Group struct {
	Core       Core
	Case       Case
	Contenders []Contender
}

// Select returns the benchmarks whose whole name matches filter. An empty filter
// picks the default suite, unless full is set; any other picks from every suite.
func Select(cores []Core, filter string, full bool) ([]Group, error) {
	pattern, err := regexp.Compile(filter)
	if err != nil {
		return nil, fmt.Errorf("--filter: %w", err)
	}
	var groups []Group
	for _, core := range cores {
		for _, c := range core.Cases {
			group := Group{Core: core, Case: c}
			for _, contender := range core.Contenders {
				if (!c.Full || full || filter != "") && pattern.MatchString(core.Benchmark(c, contender.Name)) {
					group.Contenders = append(group.Contenders, contender)
				}
			}
			if len(group.Contenders) > 0 {
				groups = append(groups, group)
			}
		}
	}
	if len(groups) == 0 {
		return nil, fmt.Errorf("--filter %q matches no benchmark; see gridlab list", filter)
	}
	return groups, nil
}

// Ideas returns each contender's idea by its name.
func Ideas(cores []Core) map[string]string {
	ideas := map[string]string{}
	for _, core := range cores {
		for _, contender := range core.Contenders {
			ideas[contender.Name] = contender.Idea
		}
	}
	return ideas
}
