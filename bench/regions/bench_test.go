package regions

import (
	"testing"

	"example.com/gridlab/bench/internal/boards"
	"example.com/gridlab/bench/internal/catalog/suite"
)

func BenchmarkRegions(b *testing.B) { suite.Bench(b, Problem()) }

func BenchmarkLabels(b *testing.B) { suite.Bench(b, LabelProblem()) }

// BenchmarkClear writes each label of a case of grains once, which is the least that Labels can do.
func BenchmarkClear(b *testing.B) {
	labels := make([]int32, boards.GrainSize*boards.GrainSize)
	for b.Loop() {
		clear(labels)
	}
}

func TestAnswers(t *testing.T) {
	suite.Test(t, Problem())
	suite.Test(t, LabelProblem())
}
