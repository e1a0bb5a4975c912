package count

import (
	"math/rand/v2"
	"testing"

	"example.com/gridlab/bench/internal/engine/build"
)

func TestOnlyASteadyDifferenceCountsAsState(t *testing.T) {
	const noisyBlocks, spread = 1000, 50
	random, steady := rand.New(rand.NewPCG(1, 2)), block{statements: 3}
	var looks []profile
	for range 4 {
		p := profile{steady: -1000 + random.NormFloat64()}
		for line := range noisyBlocks {
			p[block{start: position{line: line}, statements: 1}] = spread * random.NormFloat64()
		}
		looks = append(looks, p)
	}
	if got := steadyStatements(looks); got < 2990 || got > 3300 {
		t.Errorf("got %v statements, want about 3000", got)
	}
}

func TestFewIterationsKeepTheirWorkInTheStandardLibrary(t *testing.T) {
	library := func(statements int) block {
		return block{file: build.CountedFile{IsStandard: true}, statements: statements}
	}
	for _, c := range []struct {
		block       block
		n           int
		count, want float64
	}{
		{library(100), 2, 6, 3}, {library(100), 16, 16 + 3, 1}, {library(100), 1024, -20, 0}, {library(1), 1024, 512, 0.5},
		{library(5), 2, 6, 0}, {block{statements: 1}, 1024, 1, 1.0 / 1024},
	} {
		if got := (profile{c.block: c.count}).per(c.n)[c.block]; got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
