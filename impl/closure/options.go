package closure

// MaxCoordinate is the largest magnitude of a seed's coordinates.
const MaxCoordinate = 1 << 30

// DefaultMemoryLimit is the memory limit, in bytes, if [Options] gives none.
const DefaultMemoryLimit = 2 << 30

// Options are the settings of one computation. The zero value asks for the knight
// rule within [DefaultMemoryLimit].
type Options struct {
	// Rule is the rule to apply. The zero Rule stands for [Knight].
	Rule Rule
	// MemoryLimit bounds the working memory, in bytes. Past it, the computation
	// stops with an error that wraps [ErrMemoryLimit]. Zero stands for
	// [DefaultMemoryLimit]. A higher limit counts only up to three quarters of the
	// machine's memory, so math.MaxInt64 asks for as much as is safe.
	MemoryLimit int64
	// Progress, if set, is told how many cells are filled: a few times a second,
	// and once at the end. It is called on the caller's goroutine.
	Progress func(cells int64)
}
