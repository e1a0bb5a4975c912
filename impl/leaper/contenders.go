package leaper

// Contender is one implementation of [Reachable]. Idea says in a sentence how it works.
// Answer takes a batch of queries, so that a contender may keep its working memory
// from one to the next.
type Contender struct {
	Name   string
	Idea   string
	Answer func([]Query) ([]bool, error)
}

// Contenders lists the implementations, plainest first.
func Contenders() []Contender {
	return []Contender{
		{"box_bfs", "Breadth-first search in a box around the origin and the target.", boxBFSAll},
		{"lattice", "Reduces the moves to two vectors, and tests whether they combine to the target.", each(Lattice)},
		{"formula", "Decides by one binary gcd, two divisions and a parity test.", each(Formula)},
	}
}

func each(reachable func(Query) bool) func([]Query) ([]bool, error) {
	return func(queries []Query) ([]bool, error) {
		answers := make([]bool, len(queries))
		for i, q := range queries {
			answers[i] = reachable(q)
		}
		return answers, nil
	}
}
