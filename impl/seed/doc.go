// Package seed answers Knights (Codeforces 1067C): place n knights so that their
// closure, in which a cell fills once four knights attack it, has at least ⌊n²/10⌋
// cells. [Best] returns the largest answer known, and [Search] looks for larger.
//
// # The boundary (proved)
//
// Call the moves that lead out of the filled set its boundary. A new cell has at
// least four filled neighbours of eight, so filling it removes at least four such
// moves and adds at most four. The boundary therefore never exceeds the seeds' 8n.
// Every lattice line in the direction of a move that meets the set adds at least two
// to it, so the closure meets at most 4n lines in the four directions together. A
// seed wastes some of that if another seed attacks it, and so does a cell that has
// five attackers by the time it fills.
//
// # Why the comb gives n²/9 (asymptotic)
//
// The comb spends three seeds on two columns, and fills a strip 2n/3 long. Over a
// solid strip each cell has four attackers, except two cells at either end. So rows
// pile up on both sides, each four cells shorter, into a rhombus 2n/3 wide and n/3
// high, of area n²/9. It wastes next to nothing: a rhombus is just a poor shape.
//
// # Why a cross gives n²/6 (asymptotic)
//
// A solid octagon with sides along the knight's moves gains a whole line whenever one
// cell of that line finds a fourth attacker; package closure has the proof. Arms on
// the axes pass through four of its corners, and feed all eight sides. With arms n/4
// long the other corners end at (±n/6, ±n/6), and the area is n²/6.
//
// # Why that is the limit (asymptotic)
//
// For a given boundary, the largest set tends to the zonotope of the moves (Barber
// and Erde, "Isoperimetry in integer lattices", 2018). Here that is the same octagon,
// with area 24t² for a boundary of 96t. Setting 96t = 8n bounds every closure by
// (1+o(1))·n²/6. The bound says nothing exact about any one n.
//
// # The records (best found)
//
// No record is proved to be the best possible. From n=60 on they close at between 1
// and 5 cells more than n²/6; tests confirm that for every n to 1000, and near 3660.
//
// The search is a beam search that adds one seed at a time, nearly always where it
// wastes no boundary. For small n it is mixed with annealing. For large n it finds a
// core, then twelve seeds that push every side out by six lines and leave the corners
// as they were, and then a few tips. Repeated along twelve straight arms, those twelve
// add just what n²/6 gains, so a small model's lead over n²/6 is kept at every size.
package seed
