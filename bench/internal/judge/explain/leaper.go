package explain

import (
	"fmt"
	"math/big"
	"strings"

	"example.com/gridlab/impl/leaper"
)

// Leaper returns how many of each move reach the target, or the invariant that
// forbids it. The counts can exceed 64 bits.
func Leaper(q leaper.Query) string {
	if q.X == 0 && q.Y == 0 {
		return "moves: none"
	}
	if q.P == 0 && q.Q == 0 {
		return "a (0,0)-leaper never leaves the origin"
	}
	l := newLegs(q.P, q.Q)
	x, y := big.NewInt(q.X), big.NewInt(q.Y)
	for i, v := range []*big.Int{x, y} {
		if new(big.Int).Rem(v, l.gcd).Sign() != 0 {
			return fmt.Sprintf("every move keeps x and y multiples of gcd(p,q) = %v, and %c = %v is not one", l.gcd, "xy"[i], v)
		}
	}
	counts := l.fewestMoves(x, y)
	if counts == nil {
		return fmt.Sprintf("every move keeps x+y a multiple of 2·gcd(p,q) = %v, and x+y = %v is not one", add(l.gcd, l.gcd), add(x, y))
	}
	var terms []string
	for i, move := range [][2]*big.Int{{l.p, l.q}, {l.p, negated(l.q)}, {l.q, l.p}, {l.q, negated(l.p)}} {
		if counts[i].Sign() < 0 {
			counts[i], move = negated(counts[i]), [2]*big.Int{negated(move[0]), negated(move[1])}
		}
		if counts[i].Sign() > 0 {
			terms = append(terms, fmt.Sprintf("%v×(%v,%v)", counts[i], move[0], move[1]))
		}
	}
	return "moves: " + strings.Join(terms, " + ")
}

// legs is a leaper's p and q, with u·p + v·q = gcd.
type legs struct{ p, q, gcd, u, v *big.Int }

func newLegs(p, q int64) legs {
	l := legs{p: big.NewInt(p), q: big.NewInt(q), u: new(big.Int), v: new(big.Int)}
	l.gcd = new(big.Int).GCD(l.u, l.v, l.p, l.q)
	return l
}

// splits returns three ways to write a multiple of the gcd as a·p + b·q. They are
// the smallest, and between them have every parity that a and b can have.
func (l legs) splits(total *big.Int) (ways [3][2]*big.Int) {
	times, stepA, stepB := quotient(total, l.gcd), quotient(l.q, l.gcd), negated(quotient(l.p, l.gcd))
	a, b := product(l.u, times), product(l.v, times)
	// Taking away the nearest multiple of the step leaves the shortest solution.
	along, length := add(product(a, stepA), product(b, stepB)), add(product(stepA, stepA), product(stepB, stepB))
	nearest := new(big.Int).Div(add(add(along, along), length), add(length, length))
	for i := range ways {
		steps := negated(add(nearest, big.NewInt(int64(i-1))))
		ways[i] = [2]*big.Int{add(a, product(steps, stepA)), add(b, product(steps, stepB))}
	}
	return ways
}

// fewestMoves returns counts of (p,q), (p,-q), (q,p) and (q,-p) that add up to (x,y),
// or nil. With x = a·p + b·q and y = d·p + c·q, they are (a±c)/2 and (b±d)/2.
func (l legs) fewestMoves(x, y *big.Int) (best []*big.Int) {
	var fewest *big.Int
	waysToY := l.splits(y)
	for _, ab := range l.splits(x) {
		for _, dc := range waysToY {
			if ab[0].Bit(0) != dc[1].Bit(0) || ab[1].Bit(0) != dc[0].Bit(0) {
				continue
			}
			counts := []*big.Int{add(ab[0], dc[1]), add(ab[0], negated(dc[1])), add(ab[1], dc[0]), add(ab[1], negated(dc[0]))}
			total := new(big.Int)
			for _, count := range counts {
				total.Add(total, new(big.Int).Abs(count.Rsh(count, 1)))
			}
			if best == nil || total.Cmp(fewest) < 0 {
				best, fewest = counts, total
			}
		}
	}
	return best
}

func add(a, b *big.Int) *big.Int      { return new(big.Int).Add(a, b) }
func product(a, b *big.Int) *big.Int  { return new(big.Int).Mul(a, b) }
func quotient(a, b *big.Int) *big.Int { return new(big.Int).Quo(a, b) }
func negated(a *big.Int) *big.Int     { return new(big.Int).Neg(a) }
