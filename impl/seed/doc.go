// Package seed answers the problem Knights (Codeforces 1067C). Place n knights, the
// seeds, on the infinite grid. Then keep filling any empty cell that four or more filled
// cells attack by a knight's move. The final set is the closure of the seeds, and it must
// have at least ⌊n²/10⌋ cells.
//
// [Best] returns the best answer known, [Constructions] lists simpler ones, and [Search]
// looks for better. Each heading below says how firm its claim is.
//
// # The boundary limits the closure (proved)
//
// The boundary of a set is the knight moves that lead out of it. A new cell has at least
// four filled neighbours among its eight, so filling it removes at least four such moves
// and adds at most four. The boundary therefore never exceeds that of the seeds, which
// is at most 8n. Call the cells that repeating one move, forwards or backwards, leads
// through a line. Each line that meets the set adds at least two to the boundary, so the
// closure meets at most 4n lines in the four directions together. Some boundary is
// wasted when a seed attacks another, and when a cell has five or more attackers by the
// time it fills.
//
// # The comb fills n²/9 cells (as n grows)
//
// [Comb] spends three seeds on every two columns, and fills a strip 2n/3 long. Each cell
// just above or below a solid strip has four attackers, except two cells at either end.
// So rows pile up on both sides, each four cells shorter than the last, into a rhombus
// 2n/3 wide and n/3 high, of area n²/9. The comb wastes almost no boundary. A rhombus
// just holds few cells for the boundary that it has.
//
// # A cross fills n²/6 cells (as n grows)
//
// Take a solid octagon whose sides run along knight moves. It gains a whole line along
// one side whenever one cell of that line finds a fourth attacker; package closure has
// the proof. The arms of [Cross] lie on the axes and pass through four of its corners,
// so they supply that attacker to all eight sides. With arms n/4 long, the other corners
// end at (±n/6, ±n/6), and the area is n²/6.
//
// # Nothing fills more than n²/6 cells (as n grows)
//
// For a given boundary, the shape of the largest set tends to the zonotope of the moves,
// which is the sum of one line segment along each move (Barber and Erde, "Isoperimetry
// in integer lattices", 2018). Here that is the same octagon, with area 24t² for a
// boundary of 96t. Setting 96t = 8n bounds every closure by (1+o(1))·n²/6. The bound says
// nothing exact about any one n.
//
// # The records (best found)
//
// The records are the sets that [Best] returns. None is proved to be the best possible.
// From n=60 on, they fill between 1 and 5 cells more than n²/6. Tests confirm that for
// every n up to 1000, and near 3660.
//
// [Search] is a beam search: it adds one seed at a time, nearly always where that wastes
// no boundary, and keeps only the most promising sets. For small n it is mixed with
// simulated annealing. For large n it finds a design in three parts. The hub is the
// seeds in the middle. The arms are twelve straight rows of seeds; one more seed on each
// pushes every side of the octagon out by six lines, and leaves the shape of its corners
// as it was. The tips are a few last seeds beyond the arms. Twelve more seeds on the
// arms add exactly as many cells as n²/6 gains, so a design that is ahead of n²/6 at a
// small size keeps that lead at every size.
package seed
