package seed

import (
	"fmt"
	"strings"

	"example.com/gridlab/impl/grid"
)

// ray is a place that moves by a fixed step.
type ray struct{ x, y, stepX, stepY int }

func (r ray) at(steps int) grid.Point {
	return grid.Point{X: r.x + steps*r.stepX, Y: r.y + steps*r.stepY}
}

// design is a family of seed sets: a hub, straight arms that take a seed each in
// turn, and tips that move outwards by one step whenever all the arms have grown.
type design struct {
	hub        []grid.Point
	arms, tips []ray
}

// seeds returns the member with n seeds. Without arms, n must not exceed the hub.
func (d design) seeds(n int) []grid.Point {
	seeds := append(make([]grid.Point, 0, n), d.hub[:min(n, len(d.hub))]...)
	onArms := n - len(seeds) - len(d.tips)
	for i := range onArms {
		seeds = append(seeds, d.arms[i%len(d.arms)].at(i/len(d.arms)))
	}
	for _, tip := range d.tips {
		seeds = append(seeds, tip.at(onArms/len(d.arms)))
	}
	return seeds
}

// String writes the design as in records.txt.
func (d design) String() string {
	var text strings.Builder
	for _, p := range d.hub {
		fmt.Fprintf(&text, " %d,%d", p.X, p.Y)
	}
	for _, rays := range [][]ray{d.arms, d.tips} {
		text.WriteString(" /")
		for _, r := range rays {
			fmt.Fprintf(&text, " %d,%d,%d,%d", r.x, r.y, r.stepX, r.stepY)
		}
	}
	return strings.Trim(text.String(), " /")
}

func parseDesign(text string) (d design, err error) {
	parts := append(strings.Split(text, "/"), "", "")
	for _, word := range strings.Fields(parts[0]) {
		var p grid.Point
		if _, err := fmt.Sscanf(word, "%d,%d", &p.X, &p.Y); err != nil {
			return d, err
		}
		d.hub = append(d.hub, p)
	}
	for i, rays := range []*[]ray{&d.arms, &d.tips} {
		for _, word := range strings.Fields(parts[1+i]) {
			var r ray
			if _, err := fmt.Sscanf(word, "%d,%d,%d,%d", &r.x, &r.y, &r.stepX, &r.stepY); err != nil {
				return d, err
			}
			*rays = append(*rays, r)
		}
	}
	return d, nil
}
