package closure

import (
	"cmp"
	"context"
	"slices"

	"example.com/gridlab/impl/closure/internal/bitboard"
	"example.com/gridlab/impl/closure/internal/hull"
	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/closure/internal/store"
	"example.com/gridlab/impl/grid"
)

// Bitsliced keeps one bit a cell over the hull's bounding box, and adds up the
// attackers of 64 cells at once with bitwise operations. It sweeps down and up the rows,
// and visits only the words next to a change. Distant groups of seeds get a board each.
// It knows only the knight rule, and declines a group whose box exceeds the memory limit.
func Bitsliced(ctx context.Context, seeds []grid.Point, opts Options) (*Set, error) {
	return run(ctx, seeds, opts, func(j *job.Job) (store.Cells, error) { return growBitsliced(j, bitboard.Portable) })
}

const (
	// Up to wordsPerSeed, one board for all the seeds is cheaper than splitting them.
	wordsPerSeed = 32
	// No cell is attacked from both sides of an independentGap in 2x+y, or its like.
	// One move changes that sum by at most 5.
	independentGap = 11
	// maxSplitDepth keeps nested groups from costing quadratic time.
	maxSplitDepth = 32
)

// isCompact reports whether the box is small for this many seeds.
func isCompact(b hull.Box, seeds []grid.Point) bool {
	return b.Fits(64 * wordsPerSeed * int64(len(seeds)))
}

func growBitsliced(j *job.Job, k bitboard.Kernel) (store.Cells, error) {
	if !j.Rule.IsKnight() {
		return nil, errKnightOnly
	}
	if isCompact(j.Box(), j.Seeds) {
		return closeBoard(j, k, j.Seeds, j.Outline, 0)
	}
	groups := appendGroups(nil, slices.Clone(j.Seeds), maxSplitDepth)
	if len(groups) == 1 {
		return closeBoard(j, k, j.Seeds, j.Outline, 0)
	}
	list := make(store.List, 0, len(j.Seeds))
	var filled int64
	for _, group := range groups {
		if len(group) < j.Rule.Threshold {
			for _, seed := range group {
				list = append(list, store.WordOf(seed))
			}
			continue
		}
		board, err := closeBoard(j, k, group, hull.Survey(group), filled)
		if err != nil {
			return nil, err
		}
		filled += board.Count()
		for w := range board.Words {
			list = list.AppendAligned(w)
		}
		if err := j.Afford(int64(cap(list)) * store.WordBytes); err != nil {
			return nil, err
		}
	}
	return list.Merged(), nil
}

// closeBoard closes one group. elsewhere is the number of cells in earlier groups.
func closeBoard(j *job.Job, k bitboard.Kernel, seeds []grid.Point, outline hull.Outline, elsewhere int64) (*bitboard.Board, error) {
	board, err := bitboard.New(j, seeds, outline.Box(1, 2))
	if err != nil {
		return nil, err
	}
	board.MarkSeeds(outline.Y)
	for step := 1; err == nil && !board.Closed(); step = -step {
		board.Sweep(k, step)
		err = j.Checkpoint(0, func() int64 { return elsewhere + board.Count() })
	}
	return board, err
}

// appendGroups reorders seeds into groups whose closures cannot touch.
func appendGroups(groups [][]grid.Point, seeds []grid.Point, depth int) [][]grid.Point {
	if depth == 0 || len(seeds) < Knight().Threshold || isCompact(new(hull.Survey(seeds)).Box(1, 2), seeds) {
		return append(groups, seeds)
	}
	for _, normal := range hull.Normals[:4] {
		slices.SortFunc(seeds, func(a, b grid.Point) int { return cmp.Compare(hull.Dot(normal, a), hull.Dot(normal, b)) })
		first := 0
		for i := 1; i < len(seeds); i++ {
			if hull.Dot(normal, seeds[i])-hull.Dot(normal, seeds[i-1]) >= independentGap {
				groups, first = appendGroups(groups, seeds[first:i], depth-1), i
			}
		}
		if first > 0 {
			return appendGroups(groups, seeds[first:], depth-1)
		}
	}
	return append(groups, seeds)
}
