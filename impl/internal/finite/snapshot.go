package finite

// snapshot is a board as it was. A band of rows is copied only when it is about to change. A nil
// snapshot keeps nothing.
type snapshot struct {
	live, kept []uint64
	bandWords  int
	saved      []bool
	filled     int64
}

const bandRows = 32

// Mark notes the cells of a closed board, for [Windows.Undo]. That takes another bit a cell.
func (w *Windows) Mark() {
	if w.undo == nil {
		w.undo = &snapshot{live: w.words, kept: make([]uint64, len(w.words)), bandWords: bandRows * w.stride, saved: make([]bool, (w.Height+bandRows-1)/bandRows)}
	}
	clear(w.undo.saved)
	w.undo.filled = w.Filled
}

// Undo goes back to the last [Windows.Mark].
func (w *Windows) Undo() {
	for band, saved := range w.undo.saved {
		if saved {
			w.undo.copyBand(w.words, w.undo.kept, band)
		}
	}
	for _, window := range w.queue[w.next:] {
		w.queued[window] = false
	}
	w.Filled, w.queue, w.next = w.undo.filled, w.queue[:0], 0
}

func (s *snapshot) copyBand(to, from []uint64, band int) {
	copy(to[band*s.bandWords:], from[band*s.bandWords:min((band+1)*s.bandWords, len(from))])
}

func (s *snapshot) save(y int) {
	if s != nil && !s.saved[y/bandRows] {
		s.saved[y/bandRows] = true
		s.copyBand(s.kept, s.live, y/bandRows)
	}
}

func (s *snapshot) saveAll() {
	for band := 0; s != nil && band < len(s.saved); band++ {
		s.save(band * bandRows)
	}
}
