package trial

import (
	"testing"

	"example.com/gridlab/bench/internal/catalog/suite"
)

func BenchmarkTrial(b *testing.B) { suite.Bench(b, Problem()) }

func TestAnswers(t *testing.T) { suite.Test(t, Problem()) }
