package leaper

import (
	"testing"

	"example.com/gridlab/bench/internal/suite"
)

func BenchmarkLeaper(b *testing.B) { suite.Bench(b, Core()) }

func TestAnswers(t *testing.T) { suite.Test(t, Core()) }
