package paint

import (
	"testing"

	"example.com/gridlab/bench/internal/catalog/suite"
)

func BenchmarkPaint(b *testing.B) { suite.Bench(b, Problem()) }

func TestAnswers(t *testing.T) { suite.Test(t, Problem()) }
