package boards

import (
	"math/rand/v2"

	"example.com/gridlab/impl/grid"
)

// Each function here draws on a blank square board.

// queen is the board of King's full case.
func queen(b *grid.Board, _ *rand.Rand) {
	b.SetAll()
	for i := range b.Width() {
		for _, p := range []grid.Point{{X: i, Y: 1}, {X: 1, Y: i}, {X: i, Y: i}, {X: i, Y: 2 - i}} {
			b.Clear(p)
		}
	}
}

// rooms is a grid of square rooms. Four walls in five have a door one cell wide.
func rooms(b *grid.Board, random *rand.Rand) {
	const pitch = 16
	b.SetAll()
	for y := 0; y < b.Height(); y += pitch {
		for x := 0; x < b.Width(); x += pitch {
			for _, along := range []grid.Point{{X: 1}, {Y: 1}} {
				door, hasDoor := 1+random.IntN(pitch-1), random.IntN(5) > 0
				for i := range pitch {
					if i != door || !hasDoor {
						b.Clear(grid.Point{X: x + i*along.X, Y: y + i*along.Y})
					}
				}
			}
		}
	}
}

// noise blocks half the cells. Regions stop spanning the board at about 59%.
func noise(b *grid.Board, random *rand.Rand) {
	b.SetAll()
	for i := range b.Words() {
		b.Words()[i] &= random.Uint64()
	}
}

// grains returns a drawing of squares of one side, each of which is open with a chance in percent.
func grains(side, percent int) func(*grid.Board, *rand.Rand) {
	return func(b *grid.Board, random *rand.Rand) {
		for y := 0; y < b.Height(); y += side {
			for x := 0; x < b.Width(); x += side {
				if random.IntN(100) >= percent {
					continue
				}
				for i := range side * side {
					b.Set(grid.Point{X: x + i%side, Y: y + i/side})
				}
			}
		}
	}
}

// maze is a depth-first maze with corridors one cell wide.
func maze(b *grid.Board, random *rand.Rand) {
	steps := [...]grid.Point{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}
	b.Set(grid.Point{})
	for path := []grid.Point{{}}; len(path) > 0; {
		here, choices := path[len(path)-1], make([]grid.Point, 0, len(steps))
		for _, step := range steps {
			if p := moved(here, step, 2); b.Inside(p) && !b.Has(p) {
				choices = append(choices, step)
			}
		}
		if len(choices) == 0 {
			path = path[:len(path)-1]
			continue
		}
		step := choices[random.IntN(len(choices))]
		b.Set(moved(here, step, 1))
		b.Set(moved(here, step, 2))
		path = append(path, moved(here, step, 2))
	}
}

// spiral is one corridor, one cell wide, that winds to the middle.
func spiral(b *grid.Board, _ *rand.Rand) {
	here, step := grid.Point{}, grid.Point{X: 1}
	b.Set(here)
	for turns := 0; turns < 2; {
		if next := moved(here, step, 2); b.Inside(next) && !b.Has(next) {
			b.Set(moved(here, step, 1))
			b.Set(next)
			here, turns = next, 0
		} else {
			step, turns = grid.Point{X: -step.Y, Y: step.X}, turns+1
		}
	}
}

func moved(p, step grid.Point, times int) grid.Point {
	return grid.Point{X: p.X + times*step.X, Y: p.Y + times*step.Y}
}
