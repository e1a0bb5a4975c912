package leaper

import (
	"testing"

	"example.com/gridlab/bench/internal/catalog/suite"
)

func BenchmarkLeaper(b *testing.B) { suite.Bench(b, Problem()) }

func TestAnswers(t *testing.T) { suite.Test(t, Problem()) }
