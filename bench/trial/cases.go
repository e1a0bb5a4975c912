// Package trial holds the benchmark cases of a percolation trial: adding random seeds to a board
// until their closure holds half of it.
package trial

import (
	"context"
	"fmt"
	"slices"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/subject/operation"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/critical"
)

var classic = closure.Rule{Q: 1, Threshold: 2}

// Problem returns the cases and contenders. A case's size is the side of its torus.
func Problem() suite.Problem {
	onTorus := func(name string, rule closure.Rule) []suite.Case {
		return suite.Sized(name, []int{256, 1024, 4096}, []int{1024}, func(n int) (suite.Instance, error) {
			return solved(critical.Trial{Side: n, Wrap: true, Rule: rule, Seed: 1})
		})
	}
	problem := suite.Problem{Name: "Trial", Package: "example.com/gridlab/bench/trial", Item: "cell", Trials: smallBoards,
		Cases: slices.Concat(onTorus("knight", closure.Knight()), onTorus("classic", classic))}
	for _, c := range critical.Contenders() {
		run := func(t critical.Trial) (int64, error) { return c.Run(context.Background(), t) }
		problem.Contenders = append(problem.Contenders, suite.NewContender(c.Name, c.Idea, suite.Decode[critical.Trial], run, answer))
	}
	problem.Contenders = append(problem.Contenders, peerContenders()...)
	return problem
}

func answer(seeds int64) operation.Answer { return operation.Answer{Count: seeds} }

func solved(t critical.Trial) (suite.Instance, error) {
	return suite.NewInstance(t, answer(reference(t)), int64(t.Side*t.Side))
}

func smallBoards(trials *suite.Trials) {
	for i := range 200 {
		t := critical.Trial{Side: 5 + i%40, Wrap: i%2 == 0, Rule: []closure.Rule{closure.Knight(), classic}[i/2%2], Number: uint64(i)}
		if i%25 == 0 {
			t.Side = 192 + i/5
		}
		instance, err := solved(t)
		trials.Add(fmt.Sprintf("%+v", t), instance, err)
	}
}

// reference follows the definition. It shares only the order of the cells with the contenders.
func reference(t critical.Trial) (seeds int64) {
	side, moves := t.Side, t.Rule.Moves()
	attackers, isSeed, isFilled := make([]uint8, side*side), make([]bool, side*side), make([]bool, side*side)
	for i, filled := int64(0), int64(0); filled < t.Goal(); i++ {
		first := t.Draw(i).Y*side + t.Draw(i).X
		if !isSeed[first] {
			isSeed[first], seeds = true, seeds+1
		}
		for todo := []int{first}; len(todo) > 0; {
			at := todo[len(todo)-1]
			todo = todo[:len(todo)-1]
			if isFilled[at] {
				continue
			}
			isFilled[at], filled = true, filled+1
			for _, move := range moves {
				x, y := at%side+move.X, at/side+move.Y
				if t.Wrap || min(x, y) >= 0 && max(x, y) < side {
					next := (y+side)%side*side + (x+side)%side
					attackers[next]++
					if int(attackers[next]) == t.Rule.Threshold {
						todo = append(todo, next)
					}
				}
			}
		}
	}
	return seeds
}
