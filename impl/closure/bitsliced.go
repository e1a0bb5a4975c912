package closure

import (
	"cmp"
	"context"
	"slices"

	"example.com/gridlab/impl/grid"
)

// Bitsliced keeps one bit a cell over the hull's bounding box, and adds up the
// attackers of 64 cells at once. It sweeps down and up, and visits only the words
// next to a change. Distant groups of seeds get a board each. It knows only the
// knight rule, and declines a group whose box exceeds the memory limit.
func Bitsliced(ctx context.Context, seeds []grid.Point, opts Options) (*Set, error) {
	return run(ctx, seeds, opts, rowKernel(relaxWords).grow)
}

func bitslicedAVX2(ctx context.Context, seeds []grid.Point, opts Options) (*Set, error) {
	return run(ctx, seeds, opts, vectorRowKernel.grow)
}

const (
	// wordsPerSeed is the size of board that is cheaper to use than to avoid.
	wordsPerSeed = 32
	// independentGap exceeds twice the 5 that one move can add to 2x+y or its like.
	independentGap = 11
	// maxSplitDepth keeps nested groups from costing quadratic time.
	maxSplitDepth = 32
)

func isCompact(b box, seeds []grid.Point) bool {
	return b.fits(64 * wordsPerSeed * int64(len(seeds)))
}

func (k rowKernel) grow(j *job) (storage, error) {
	if k == nil {
		return nil, errNoInstructions("AVX2")
	}
	if !j.Rule.isKnight() {
		return nil, errKnightOnly
	}
	if b := hullBox(j.seeds, j.Rule); isCompact(b, j.seeds) {
		return k.closeBoard(j, j.seeds, b, 0)
	}
	groups := appendGroups(nil, slices.Clone(j.seeds), maxSplitDepth)
	if len(groups) == 1 {
		return k.closeBoard(j, j.seeds, hullBox(j.seeds, j.Rule), 0)
	}
	list := make(wordList, 0, len(j.seeds))
	var filled int64
	for _, group := range groups {
		if len(group) < j.Rule.Threshold {
			for _, seed := range group {
				list = append(list, wordOf(seed))
			}
			continue
		}
		board, err := k.closeBoard(j, group, hullBox(group, j.Rule), filled)
		if err != nil {
			return nil, err
		}
		filled += board.count()
		for w := range board.words {
			list = list.appendAligned(w)
		}
		if err := j.afford(int64(cap(list)) * listedWordBytes); err != nil {
			return nil, err
		}
	}
	return list.merged(), nil
}

// closeBoard closes one group. elsewhere is the number of cells in earlier groups.
func (k rowKernel) closeBoard(j *job, seeds []grid.Point, b box, elsewhere int64) (*bitBoard, error) {
	board, err := newBitBoard(j, seeds, b)
	if err != nil {
		return nil, err
	}
	board.markSeeds(rowsOf(seeds))
	for step := 1; err == nil && !board.closed(); step = -step {
		board.sweep(k, step)
		err = j.checkpoint(0, func() int64 { return elsewhere + board.count() })
	}
	return board, err
}

// appendGroups reorders seeds into groups whose closures cannot touch.
func appendGroups(groups [][]grid.Point, seeds []grid.Point, depth int) [][]grid.Point {
	if depth == 0 || len(seeds) < Knight().Threshold || isCompact(hullBox(seeds, Knight()), seeds) {
		return append(groups, seeds)
	}
	for _, normal := range normals[:4] {
		slices.SortFunc(seeds, func(a, b grid.Point) int { return cmp.Compare(dot(normal, a), dot(normal, b)) })
		first := 0
		for i := 1; i < len(seeds); i++ {
			if dot(normal, seeds[i])-dot(normal, seeds[i-1]) >= independentGap {
				groups, first = appendGroups(groups, seeds[first:i], depth-1), i
			}
		}
		if first > 0 {
			return appendGroups(groups, seeds[first:], depth-1)
		}
	}
	return append(groups, seeds)
}
