package droplet

import "example.com/gridlab/impl/grid"

// The ray from the centre along a side's normal cuts the side in two halves. For each line of a
// half, the index has the spark that is nearest the ray, since that is the first to come between
// the neighbouring sides. It stores farthest less the neighbour's line, or 0 if there is none.

// isSparse reports whether the seeds are so few that an index would cost less than more scans.
func (d *droplet) isSparse() bool {
	ahead := int64(0)
	for i := range d.sides {
		ahead += d.sides[i].limit - d.sides[i].solid
	}
	return ahead > int64(len(d.Seeds))
}

// Most droplets stop early, so the first index has only so many lines. It then doubles, until
// tiles would have spent more on the droplet than an index of all the seeds costs.
const firstIndexLines, squaredLinesPerSeed = 112, 12

// bytesPerLine is an entry for each half of each side.
const bytesPerLine = 2 * 8 * 4

// isIndexDue reports whether it is time for an index, and of how many lines.
func (d *droplet) isIndexDue() (lines int64, due bool) {
	if !d.indexed {
		return firstIndexLines, d.probes*seedsPerProbe > int64(len(d.Seeds)) && d.isSparse()
	}
	// This is enough for all but a thin shape, since a line takes about half a seed.
	most := min(int64(len(d.Seeds))+2*firstIndexLines, d.IndexBytes/bytesPerLine)
	for i := 0; i < len(d.sides) && d.indexedLines < most; i++ {
		if s := &d.sides[i]; s.solid >= d.indexedLines-2*back && s.limit > d.indexedLines {
			if d.indexedLines*d.indexedLines < squaredLinesPerSeed*int64(len(d.Seeds)) {
				return min(2*d.indexedLines, most), true
			}
			return most, true
		}
	}
	return 0, false
}

// A spark is up to back lines before its seed.
const back = 5

// index extends the index to so many lines. It notes the sparks of each seed for the two sides between whose rays it lies.
func (d *droplet) index(lines int64) {
	known := d.indexedLines
	d.indexed, d.indexedLines, d.outgrown, d.probes = true, lines, 0, d.probes+int64(len(d.Seeds))/2
	var lengths [8]int64
	total := int64(0)
	for i := range d.sides {
		lengths[i] = min(d.sides[i].limit, lines) + 1
		// Closing a corner may have found cells that lay beyond the old index.
		d.sides[i].closedAt = 0
		total += 2 * lengths[i]
	}
	entries := make([]int32, total)
	for i, length := range lengths {
		copy(entries, d.sides[i].before)
		copy(entries[length:], d.sides[i].after)
		d.sides[i].before, d.sides[i].after, entries = entries[:length], entries[length:2*length], entries[2*length:]
	}
	d.addToIndex(d.Seeds, d.centre, known)
}

// addToIndex takes filled cells, whose coordinates are counted from origin. It leaves out those
// that an index of the known lines has already, which for 0 is none.
func (d *droplet) addToIndex(cells []grid.Point, origin grid.Point, known int64) {
	reach := d.indexedLines / 2
	for _, cell := range cells {
		x, y := int64(cell.X)-int64(origin.X), int64(cell.Y)-int64(origin.Y)
		if uint64(x+reach) > uint64(2*reach) || uint64(y+reach) > uint64(2*reach) {
			continue
		}
		i, u, w := cornerOf(x, y)
		first, second := d.sides[i&7].after, d.sides[(i+1)&7].before
		if min(u, w) < back || max(u, w) <= known || u >= int64(len(first)) || w >= int64(len(second)) {
			continue
		}
		// The corners on an axis, which have odd numbers, are the sharper.
		if i&1 != 0 {
			note((*[back + 1]int32)(first[u-back:]), farthest-int32(w), 4, 3)
			note((*[back + 1]int32)(second[w-back:]), farthest-int32(u), 4, 3)
		} else {
			note((*[back + 1]int32)(first[u-back:]), farthest-int32(w), 3, 4)
			note((*[back + 1]int32)(second[w-back:]), farthest-int32(u), 3, 4)
		}
	}
}

// note takes the four cells that a seed on the last of these lines attacks, by moves that do not
// lead outwards and do not near the corner. A move along the side crosses along of the
// neighbour's lines, and one along the normal across.
func note(lines *[6]int32, entry int32, along, across int32) {
	lines[5] = max(lines[5], entry+along)
	lines[5-along] = max(lines[5-along], entry)
	lines[5-across] = max(lines[5-across], entry+5)
	lines[0] = max(lines[0], entry+across)
}

// cornerOf returns the side after whose ray a cell lies, and its lines of that side and the next.
func cornerOf(x, y int64) (i int, u, w int64) {
	a, b, c, e := 2*x+y, x+2*y, 2*y-x, y-2*x
	if c < 0 {
		i, a, b, c, e = 4, -a, -b, -c, -e
	}
	switch {
	case e < 0:
		return i, a, b
	case a > 0:
		return i + 1, b, c
	case b > 0:
		return i + 2, c, e
	}
	return i + 3, e, -a
}

// lastIndexed returns the last line for which a side's index holds. Up to there the ray is well
// within the side, so a spark of one half cannot be beyond the neighbour of the other. The side
// is then more than a move long, too.
func (d *droplet) lastIndexed(i int) int64 {
	return min(min(d.sides[(i+7)&7].solid, d.sides[(i+1)&7].solid)*5>>2-5, int64(len(d.sides[i&7].after))-1)
}

// lookUp fills the lines of a side whose sparks are in the index.
func (d *droplet) lookUp(i int) (moved bool) {
	s, before, after, last := &d.sides[i&7], &d.sides[(i+7)&7], &d.sides[(i+1)&7], d.lastIndexed(i)
	if s.solid >= last || s.solid < 0 {
		return false
	}
	leastBefore, leastAfter := int32(farthest-before.solid), int32(farthest-after.solid)
	befores := s.before[s.solid+1 : last+1]
	afters := s.after[s.solid+1:][:len(befores)]
	// Most lines have a spark between the solid lines of the neighbours.
	solid := 0
	for solid < len(befores) && (befores[solid] >= leastBefore || afters[solid] >= leastAfter) {
		solid++
	}
	// The search goes on while a line is within three of the solid ones.
	sparked, looseBefore, looseAfter := s.sparked>>solid, before.loose(), after.loose()
	for j := solid; j < len(befores) && j < solid+3; j++ {
		shortBefore, shortAfter := leastBefore-befores[j], leastAfter-afters[j]
		if shortBefore > 0 && shortAfter > 0 && sparked>>((j-solid)&63)&1 == 0 &&
			(shortBefore > 3 || looseBefore>>((shortBefore-1)&3)&1 == 0) && (shortAfter > 3 || looseAfter>>((shortAfter-1)&3)&1 == 0) {
			continue
		}
		if j == solid {
			solid, sparked = solid+1, sparked>>1
		} else {
			sparked |= 1 << ((j - solid) & 63)
		}
	}
	moved = solid > 0 || sparked&^s.sparked&0b111 != 0
	s.solid, s.sparked = s.solid+int64(solid), sparked
	if sparked&1 != 0 {
		s.add(0)
	}
	return moved
}
