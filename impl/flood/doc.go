// Package flood finds the region of a board that can be reached from one cell. Set
// cells are open, and clear cells are walls.
//
// Call [Fill], or use a [Filler] for many regions, small ones or several starts. Package paint
// recolours a region of an image, and package regions finds all of a board's at once.
//
// [Contenders] lists every implementation, for tests and benchmarks, and
// each contender has a file of its own. Every contender leaves the board as it is,
// returns the region as a new board of the same size, and takes time linear in the
// board's area. None uses recursion, so no board can overflow the stack.
//
// # Why filling by runs is exact
//
// A run is a horizontal line of open cells from one wall to the next. It lies wholly
// inside the region or wholly outside it. So [Scanline] and [WordRuns] fill a run once,
// and then search only the cells of the rows above and below that touch it. In the
// row that they came from, they skip the stretch that led them here, since it holds
// only the previous run and walls.
//
// # Why tiles take linear time
//
// [Tiles] repacks the board so that each word holds a tile, a square of 8×8 cells. The
// front is the cells that were reached last, and within a tile a few shifts move all
// of it by a step. A tile is queued only when it is offered a cell that is open and not
// yet reached. So at most 64 visits to a tile find work, each of constant cost.
//
// # Why sweeps are exact, and take linear time
//
// A sweep is one pass down or up the board, in which each row takes all the cells that
// it can reach from the rows beside it. A few sweeps finish most boards. A row that
// changes marks itself and both neighbours, so an unmarked row has nothing to gain and
// is skipped. A maze would need a sweep for each bend, so [Sweeps] has a budget of work
// that is linear in the area. When that runs out, the marked rows hold the whole front,
// and tiles go on from there. They have a budget too, about half of what it costs to label
// every run of the board, which is how the longest windings are finished. A small board
// goes to labels at once, and one whose rows are single words is walked up and down instead.
package flood
