package regions

import (
	"testing"

	"example.com/gridlab/bench/internal/catalog/suite"
)

func BenchmarkRegions(b *testing.B) { suite.Bench(b, Problem()) }

func BenchmarkLabels(b *testing.B) { suite.Bench(b, LabelProblem()) }

func TestAnswers(t *testing.T) {
	suite.Test(t, Problem())
	suite.Test(t, LabelProblem())
}
