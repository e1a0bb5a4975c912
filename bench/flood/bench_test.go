package flood

import (
	"testing"

	"example.com/gridlab/bench/internal/suite"
)

func BenchmarkFlood(b *testing.B) { suite.Bench(b, Core()) }

func TestAnswers(t *testing.T) { suite.Test(t, Core()) }
