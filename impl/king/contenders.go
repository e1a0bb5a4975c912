package king

// Contender is one implementation of [CanEscape]. Idea says in a sentence how it works.
type Contender struct {
	Name      string
	Idea      string
	CanEscape func(Problem) (bool, error)
}

// Contenders lists the implementations, plainest first.
func Contenders() []Contender {
	return []Contender{
		{"slice_bfs", "Breadth-first search over one byte a square.", SliceBFS},
		{"bitset_bfs", "The same search over one bit a square.", BitsetBFS},
		{"word_flood", "Floods the king's region, 64 or more squares an operation.", WordFlood},
		{"analytic", "Compares the quadrants of king and target.", Analytic},
	}
}
