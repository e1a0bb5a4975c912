package catalog

import (
	"fmt"
	"regexp"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/table"
)

// Group is a case with the contenders that were chosen for it.
type Group struct {
	Problem    suite.Problem
	Case       suite.Case
	Contenders []suite.Contender
}

// Select returns the benchmarks whose whole name matches filter. An empty filter
// picks the default suite, unless full is set; any other picks from every suite.
func Select(problems []suite.Problem, filter string, full bool) ([]Group, error) {
	pattern, err := regexp.Compile(filter)
	if err != nil {
		return nil, fmt.Errorf("--filter: %w", err)
	}
	var groups []Group
	for _, problem := range problems {
		for _, c := range problem.Cases {
			group := Group{Problem: problem, Case: c}
			for _, contender := range problem.Contenders {
				if (!c.Full || full || filter != "") && pattern.MatchString(problem.Benchmark(c, contender.Name)) {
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

// Scheme says how the built-in benchmarks are named, and what their contenders do.
func Scheme(problems []suite.Problem) table.Scheme {
	scheme := table.Scheme{Contender: "/impl", Size: "/n", Case: "/case", UsualSize: suite.UsualSize, Ideas: map[string]string{}}
	for _, problem := range problems {
		scheme.Packages, scheme.Items = append(scheme.Packages, problem.Package), append(scheme.Items, problem.Item)
		for _, contender := range problem.Contenders {
			scheme.Ideas[contender.Name] = contender.Idea
		}
	}
	return scheme
}
