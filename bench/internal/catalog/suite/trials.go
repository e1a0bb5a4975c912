package suite

import (
	"cmp"

	"example.com/gridlab/bench/internal/engine/subject/operation"
)

// Trials gathers small, seeded inputs that a contender must get right before it gets a time.
// They catch one that is right only on the timed cases.
type Trials struct {
	list []operation.Trial
	err  error
}

// Add takes an instance with the error of making it, and says in words what it is.
func (t *Trials) Add(what string, instance Instance, err error) {
	t.list, t.err = append(t.list, operation.Trial{What: what, Input: instance.Input, Want: instance.Want}), cmp.Or(t.err, err)
}

// BuildTrials returns the problem's trials.
func (p Problem) BuildTrials() ([]operation.Trial, error) {
	var t Trials
	if p.Trials != nil {
		p.Trials(&t)
	}
	return t.list, t.err
}
