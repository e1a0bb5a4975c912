package scripted

// conditions are what a scripted time may depend on.
type conditions struct {
	// round counts the binaries of this side that have run before this one.
	round int
	// short is true unless it runs for as long as go test would run it, and later if another
	// benchmark has run in this process.
	short, later bool
}

// pick is for scripts. A negative time makes the benchmark fail.
func pick(condition bool, yes, no float64) float64 {
	if condition {
		return yes
	}
	return no
}
