package flood

import "example.com/gridlab/impl/grid"

// Contender is one implementation of [Fill]. Idea says in a sentence how it works.
type Contender struct {
	Name string
	Idea string
	Fill func(open *grid.Board, start grid.Point, c Connectivity) (*grid.Board, error)
}

// Contenders lists the implementations, plainest first.
func Contenders() []Contender {
	return []Contender{
		{"queue", "Breadth-first search over one byte a cell.", Queue},
		{"scanline", "Fills a horizontal run of bytes at a time.", Scanline},
		{"word_runs", "Finds and fills horizontal runs 64 cells at a time.", WordRuns},
		{"tiles", "Spreads through 8×8 tiles, one word each, without branching.", Tiles},
		{"tiles_avx2", "Like tiles, with AVX2 to repack the board.", tilesAVX2},
		{"sweeps", "Sweeps whole rows down and up; tiles or labels finish winding paths.", Sweeps},
		{"sweeps_avx2", "Like sweeps, with AVX2 to take 256 cells an instruction.", sweepsAVX2},
		{"fill_auto", "The default: sweeps, with vector instructions if this CPU has them.", Fill},
	}
}
