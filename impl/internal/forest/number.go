package forest

import "math/bits"

// inherit numbers the runs of a band that touch one above. run and runAbove are the indexes before the
// two bands' first runs. It returns the index of the band's last, and how many of its runs touch none.
func inherit(numbers, parents []int32, meetings []meeting, run, runAbove int) (last, fresh int) {
	if hasVectors {
		return inheritAVX2(numbers, parents, &meetings[0].marks, len(meetings), run, runAbove)
	}
	for i := range meetings {
		m := &meetings[i]
		if straight := int(m.straight); straight > 0 {
			copy(numbers[run+1:][:straight], numbers[runAbove+1:])
			run, runAbove = run+straight, runAbove+straight
		}
		m.run = int32(run)
		marks, marksAbove := m.marks, m.marksAbove
		for firsts := marks & m.contacts; firsts != 0; firsts &= firsts - 1 {
			numbers[run+rank(marks, firsts)] = parents[numbers[runAbove+rank(marksAbove, firsts)]]
		}
		for merges := marksAbove & m.contacts &^ marks; merges != 0; merges &= merges - 1 {
			ours, theirs := &numbers[run+rank(marks, merges)], parents[numbers[runAbove+rank(marksAbove, merges)]]
			if *ours != theirs {
				*ours = unite(parents, *ours, theirs)
			}
		}
		fresh += bits.OnesCount64(marks &^ m.contacts)
		run, runAbove = run+bits.OnesCount64(marks), runAbove+bits.OnesCount64(marksAbove)
	}
	return run, fresh
}

// plant gives the numbers from next on to the runs that touch none above and have a cell in the top row. If
// flip has every bit, it takes those that have no such cell instead. It returns the number after the last.
func plant(numbers, parents []int32, meetings []meeting, next int, flip uint64) (after int) {
	if hasVectors {
		return plantAVX2(numbers, parents, &meetings[0].marks, len(meetings), next, flip)
	}
	for i := range meetings {
		m := &meetings[i]
		for alone := m.marks &^ m.contacts & (m.inTopRow ^ flip); alone != 0; alone &= alone - 1 {
			numbers[int(m.run)+rank(m.marks, alone)] = int32(next)
			parents[next] = int32(next)
			next++
		}
	}
	return next
}

// rank counts the marks up to the lowest of some places, and at it.
func rank(marks, places uint64) int { return bits.OnesCount64(marks & (places ^ (places - 1))) }

// unite merges two trees, and returns their root. It halves the paths that it walks.
func unite(parents []int32, a, b int32) int32 {
	for parents[a] != a {
		parents[a] = parents[parents[a]]
		a = parents[a]
	}
	for parents[b] != b {
		parents[b] = parents[parents[b]]
		b = parents[b]
	}
	root := min(a, b)
	parents[a], parents[b] = root, root
	return root
}
