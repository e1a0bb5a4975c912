package sweep

import (
	"example.com/gridlab/impl/flood/internal/tileboard"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/buffer"
	"example.com/gridlab/impl/internal/forest"
)

// The tiles get a visit for so many of the board's words and runs, which is about half of what
// labelling it costs.
const wordsPerVisit, runsPerVisit = 8, 16

// On a board of fewer words, setting up the tiles costs more than they can save.
const leastWordsForTiles = 512

// finish completes a region that the sweeps have given up on.
func (space *Space) finish(s *sweeper, open, region *grid.Board, starts []grid.Point, neighbours int) {
	t, f := &space.tiles, &space.forest
	hasTiles := len(s.open) >= leastWordsForTiles
	if hasTiles {
		t.Load(open, region, s.kernels)
		s.handOver(t)
		if t.Fill(neighbours, len(s.open)/wordsPerVisit) {
			t.ToRegion(open, region, s.kernels)
			return
		}
	}
	f.Cut(open, neighbours)
	runs := f.Runs()
	if hasTiles && t.Fill(neighbours, runs/runsPerVisit) {
		t.ToRegion(open, region, s.kernels)
		return
	}
	space.numbers = buffer.Sized(space.numbers, runs)
	space.keepRegionsOf(starts, s)
}

// handOver starts the tiles from the cells that each marked row would gain.
func (s *sweeper) handOver(t *tileboard.Board) {
	for y := range s.height {
		if s.marked[y>>6+1]>>(y&63)&1 == 0 {
			continue
		}
		got := s.row(s.region, y)
		grown := s.gain[:copy(s.gain, got)]
		s.relaxInto(grown, y)
		for i, word := range grown {
			t.Arrive(i*64, y, word&^got[i])
		}
	}
}

// keepRegionsOf labels the board, and makes the region those that hold a start.
func (space *Space) keepRegionsOf(starts []grid.Point, s *sweeper) {
	f := &space.forest
	space.chosen = buffer.Zeroed(space.chosen, f.Grow(space.numbers)+1)
	for _, start := range starts {
		space.chosen[f.LabelAt(start)] = true
	}
	for band := range f.Bands() {
		labels, alike := f.Labels(band, space.numbers)
		kept := s.gain[:s.stride]
		clear(kept)
		if alike && (labels == nil || !space.chosen[labels[0]]) {
			continue
		}
		top, bottom := f.Rows(band)
		if !alike {
			space.choose(kept, top, bottom, labels)
		}
		for y := band * f.Thickness; y < min((band+1)*f.Thickness, s.height); y++ {
			row := s.row(s.region, y)
			copy(row, f.Row(y))
			for i := 0; i < len(kept) && !alike; i++ {
				row[i] &= kept[i]
			}
		}
	}
}

// choose sets in kept the runs of a band whose labels are chosen.
func (space *Space) choose(kept, top, bottom []uint64, labels []int32) {
	for stretch := range forest.Stretches(top, bottom, labels) {
		for i := stretch.First; i <= stretch.Last && space.chosen[stretch.Label]; i++ {
			kept[i] |= stretch.Cells
		}
	}
}
