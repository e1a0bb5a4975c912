package main

import (
	"os"
	"strings"
	"testing"

	"github.com/dustin/go-humanize"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/schedule"
	"example.com/gridlab/bench/internal/gridfile"
	"example.com/gridlab/bench/internal/gridfile/picture"
	"example.com/gridlab/bench/internal/judge/check"
	"example.com/gridlab/bench/internal/judge/input"
	"example.com/gridlab/bench/internal/percolation"
	"example.com/gridlab/bench/internal/sys/textio"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/critical"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/seed"
)

func TestTheReadmeStatesTheLimits(t *testing.T) {
	readme, err := os.ReadFile("../../../README.md")
	if err != nil {
		t.Fatal(err)
	}
	count, size := humanize.Comma, humanize.IBytes
	for _, want := range []string{
		size(textio.MaxFileBytes) + "; " + size(textio.MaxLineBytes), count(grid.MaxCells) + " cells", count(gridfile.MaxSeeds) + "; ±" + count(closure.MaxCoordinate) + "; ±" + count(closure.MaxLeap),
		size(closure.DefaultMemoryLimit), count(suite.MaxCheckedCells) + " cells", count(input.MaxQueries), count(input.MaxKingSide) + "; " + count(seed.MaxN), count(schedule.MaxRounds) + "; " + size(check.MaxOutput),
		count(records.MaxConfigKeys), count(build.MaxVariants) + "; " + count(records.MaxShards), count(critical.MaxSide) + "; " + count(percolation.MaxTrials), size(textio.MaxFileBytes) + "; " + count(picture.MaxRegionCells) + " cells",
	} {
		if !strings.Contains(string(readme), "| "+want+" |") {
			t.Errorf("the README's table lacks %q", want)
		}
	}
}
