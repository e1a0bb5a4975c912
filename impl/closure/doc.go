// Package closure computes bootstrap percolation on the infinite grid. Some cells, the
// seeds, start filled. While any empty cell is attacked by enough filled cells, it is
// filled too. The final set is the closure of the seeds.
//
// A [Rule] says which cells attack which, and how many attackers are enough. Cells attack
// as a leaper does, a piece that jumps by (±p,±q) or (±q,±p). The default is the knight
// rule of Codeforces 1067C: the leaper is the chess knight, and four attackers are enough.
//
// The grid may also be a box or a torus; see [Board]. [Generations] tells when each cell fills.
//
// Call [Grow]. [Contenders] lists every implementation, for tests and benchmarks, and
// each contender has a file of its own. The rest of this comment shows why their
// shortcuts are exact.
//
// # The order does not matter
//
// Filling a cell never takes an attacker from another. So any method that fills only
// cells of the closure, and stops only when no cell can be filled, ends at the closure.
// Every contender is such a method.
//
// # The closure stays inside the hull
//
// The hull is the smallest polygon around the seeds whose sides are parallel to moves.
// For the knight it is an octagon. Take a line parallel to a move, with all filled cells
// on one side of it. From a cell beyond the line, two moves run along it and only half
// of the rest lead back, so the cell has fewer attackers than half the moves. With a
// threshold of half the moves or more, no cell outside the hull ever fills. [Dense] and
// [Bitsliced] therefore allocate the hull's bounding box once. A lower threshold can grow
// without end, and is refused.
//
// # Distant groups are independent
//
// Suppose that a strip parallel to a move, and wider than two moves, separates the seeds
// into two groups. Then each group's closure stays on its side, and no cell is attacked
// from both. [Bitsliced] computes such groups on separate boards.
//
// # Tiles overlap
//
// [Tiled] cuts the plane into tiles, each of which owns 60×60 cells. A tile works on its
// window: its own cells and a rim two cells wide, 64×64 in all, stored as 64 words. Seen
// along one row, two neighbouring windows share four columns:
//
//	|<------------ window of A ------------>|
//	| rim | 60 cells owned by A ......| rim |
//	                            | rim | 60 cells owned by B ......| rim |
//	                            |<------------ window of B ------------>|
//
// All the attackers of a tile's own cells lie in its window, so the rule is applied to
// one window at a time. Between visits, neighbours copy each other's shared cells.
//
// A window with fewer cells than the threshold cannot grow. So a tile with up to three
// cells sleeps: it keeps them in a list, and gets no window until a neighbour's cells
// reach it. That is why scattered seeds cost little memory.
//
// # Threads need no locks
//
// A visit to a tile reads only the four tiles beside it, and writes only the tile itself.
// [Parallel] colours the tiles like a chessboard and visits one colour at a time. So it
// needs no locks, and gives the same set on any number of threads.
//
// # A solid octagon grows by whole lines
//
// Let Z be the octagon |2x±y| ≤ 6, |x±2y| ≤ 6. Each of its sides is one knight move long.
// Its corners are marked o:
//
//	. . . o . . .
//	. o # # # o .
//	. # # # # # .
//	o # # # # # o
//	. # # # # # .
//	. o # # # o .
//	. . . o . . .
//
// From any point on a side of Z, the three moves that lead inwards stay in Z. A larger
// octagon with parallel sides, all at least that long, is what Z covers as it slides over
// some convex set, so the same holds there. Now suppose that all of such an octagon is
// filled but one side. Each cell of that side has three attackers, and its neighbours
// along the side are a knight move away. So if one cell of the side is filled, or has a
// fourth attacker, the whole side fills. [Octagon] pushes the sides out like this, and
// looks at only a few cells of each line. It then copies the result into the tiles, and
// leaves the rest to them. It assumes nothing about how the seeds are laid out.
//
// # Lines may fill out of order
//
// Number the lines of a side by 2x+y, or its like. A cell's three inward attackers are 3, 4
// and 5 lines back. So if the lines up to b are filled, b+2 and b+3 can fill before b+1 does,
// and the record sets depend on that:
//
//	line     … b−2  b−1   b   b+1  b+2  b+3  b+4
//	filled   …  #    #    #    .    #    #    .
//
// Take the cells that are on a filled line of every side. No move inwards from one side raises
// the number of a neighbouring side, and it lowers it by 0, 3, 4 or 5, which leads to a filled
// line again. So the argument above holds for that shape too, as long as each side's last line is
// a move long between the unbroken lines of its neighbours.
package closure
