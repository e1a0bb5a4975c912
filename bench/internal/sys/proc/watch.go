package proc

import (
	"maps"
	"slices"
	"sync"
	"time"
)

// A Watch looks closely at a program's threads, and at what it holds in a way that could affect
// another program. That takes a good part of a CPU. It sees nothing without [CanPair].
type Watch struct {
	// Stop ends it.
	Stop func()

	mu    sync.Mutex
	usage Usage
	held  map[string]bool
}

// Watch starts one.
func (p *Process) Watch() *Watch {
	const (
		// interval gives a run of 20 ms some dozens of looks.
		interval = time.Millisecond / 3
		// filesEvery spaces out the looks at files, which are dearer.
		filesEvery = 4
	)
	w := &Watch{held: map[string]bool{}}
	w.Stop = repeat(interval, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		if w.usage.add(p, true) && len(w.usage)%filesEvery == 1 {
			p.addHeld(w.held)
		}
	})
	return w
}

// Take returns what was seen since the last call. The program held [Socket], or files that it had
// locked or could write.
func (w *Watch) Take() (usage Usage, held []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	usage, held = w.usage, slices.Sorted(maps.Keys(w.held))
	w.usage, w.held = nil, map[string]bool{}
	return usage, held
}
