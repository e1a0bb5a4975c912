package profiler

import "slices"

// frame is a function at one place in the call tree. It has a cost for each operation on
// the old side and on the new, which are equal if there is only one profile.
type frame struct {
	name       string
	total, own [2]float64
	callees    map[string]*frame
}

func callTree(before, after *recording) *frame {
	root := &frame{name: "all", callees: map[string]*frame{}}
	for side, r := range []*recording{before, after} {
		for _, s := range r.samples {
			f, cost := root, s.cost
			f.total[side] += cost
			for _, name := range slices.Backward(s.stack) {
				if f.callees[name] == nil {
					f.callees[name] = &frame{name: name, callees: map[string]*frame{}}
				}
				f = f.callees[name]
				f.total[side] += cost
			}
			f.own[side] += cost
		}
	}
	return root
}

// width gives room to what either side has, so that work that is gone still shows.
func (f *frame) width() float64 {
	width := max(f.own[0], f.own[1])
	for _, callee := range f.callees {
		width += callee.width()
	}
	return width
}
