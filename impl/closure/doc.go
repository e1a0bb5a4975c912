// Package closure computes bootstrap percolation on the infinite grid: while some
// empty cell is attacked by enough filled cells, fill it. The final set, the
// closure, does not depend on the order. Call [Grow]; the other contenders exist
// to be compared with it.
//
// The default [Rule] is that of Codeforces 1067C: knights, and four attackers.
//
// # Why each shortcut is exact
//
// Any order. Filling a cell never takes an attacker from another. So any method
// that fills only cells of the closure, and stops only when no cell can be filled,
// ends at the closure. Everything below is such a method.
//
// The hull. Take a line parallel to a move, with all filled cells on one side of
// it. From a cell beyond the line two moves run along it, and only half of the
// rest lead back, so the cell has fewer attackers than half the moves. With a
// threshold of half the moves or more, the closure therefore stays inside the
// seeds' hull: the smallest polygon with such sides, an octagon for the knight.
// [Dense] and [Bitsliced] allocate its bounding box once. A lower threshold can
// grow without end, and is refused.
//
// Distant groups. If a strip parallel to a move, and wider than two moves, parts
// the seeds, then each part's closure stays on its side and no cell is attacked
// from both. [Bitsliced] closes such parts on separate boards.
//
// Sleeping tiles. A window that holds fewer cells than the threshold cannot grow,
// so [Tiled] keeps up to three cells in its table and gives them no window until a
// neighbour reaches them. That is why scattered seeds cost little memory.
//
// Threads. A tile reads only the four tiles beside it and writes only itself.
// [Parallel] colours tiles like a chessboard and runs one colour at a time, so it
// needs no locks and gives the same set on any number of threads.
//
// Whole lines. Let Z be the octagon |2x±y| ≤ 6, |x±2y| ≤ 6, each of whose sides is
// one knight move. An octagon with parallel sides, all at least that long, is the
// sum of Z and a convex set. From any point on a side of Z the three inward moves
// stay in Z, so the same holds for the larger octagon. Now suppose that all of it
// is filled but one side. Each cell of that side has three attackers, and its
// neighbours along the side are a knight move away. So if one cell of the side is
// filled, or has a fourth attacker, the whole side fills. [Octagon] pushes the
// sides out like this at a few probes a line, paints the result, and leaves the
// rest to the tiles. It assumes nothing about how the seeds are laid out.
package closure
