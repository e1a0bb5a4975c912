package tiling

import (
	"errors"
	"testing"

	"example.com/gridlab/impl/closure/internal/bitboard"
	"example.com/gridlab/impl/closure/internal/hull"
	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
)

// crossJob returns the job of 1000 seeds on the two axes, whose closure has crossCells.
func crossJob(t *testing.T) *job.Job {
	seeds := []grid.Point{{}}
	for i := range 999 {
		arm := [...]grid.Point{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}[i%4]
		seeds = append(seeds, grid.Point{X: arm.X * (i/4 + 1), Y: arm.Y * (i/4 + 1)})
	}
	return &job.Job{Rule: job.Rule{P: 1, Q: 2, Threshold: 4}, MemoryLimit: 1 << 30, Context: t.Context(), Seeds: seeds, Outline: hull.Survey(seeds)}
}

const crossCells = 165_998

func TestOctagonsSaveVisits(t *testing.T) {
	visits := map[bool]int64{}
	for _, octagons := range []bool{false, true} {
		e := Config{Kernel: tile.Portable, Octagons: octagons}.start(crossJob(t), grid.Point{})
		if err := e.sow(); err != nil {
			t.Fatal(err)
		}
		if cells, err := e.finish(); err != nil || cells.Count() != crossCells {
			t.Fatalf("octagons %v: got %d cells, %v", octagons, cells.Count(), err)
		}
		visits[octagons] = e.visits
	}
	if 2*visits[true] > visits[false] {
		t.Errorf("%d visits with octagons, and %d without", visits[true], visits[false])
	}
}

func TestGrowFromTakesEveryCellOfABoard(t *testing.T) {
	j := crossJob(t)
	board, err := bitboard.New(j, j.Seeds, j.Box())
	if err != nil {
		t.Fatal(err)
	}
	if cells, err := (Config{Kernel: tile.Fastest()}).GrowFrom(j, board); err != nil || cells.Count() != crossCells || !cells.Contains(grid.Point{X: 250}) {
		t.Errorf("got %d cells, %v", cells.Count(), err)
	}
}

func TestGiveUpStopsTheTiles(t *testing.T) {
	config := Config{Kernel: tile.Portable, Patience: 100, GiveUp: func(_, _ int64) bool { return true }}
	if _, err := config.Grow(crossJob(t)); !errors.Is(err, ErrGaveUp) {
		t.Errorf("got %v", err)
	}
}
