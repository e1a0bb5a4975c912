package king

import (
	"testing"

	"example.com/gridlab/bench/internal/suite"
)

func BenchmarkKing(b *testing.B) { suite.Bench(b, Core()) }

func TestAnswers(t *testing.T) { suite.Test(t, Core()) }
