package scripted

// conditions are what a scripted time may depend on.
type conditions struct {
	// round counts the samples of this benchmark that its side has given before. It needs the log.
	round int
	// short is true unless it runs for as long as go test would run it, later if another benchmark
	// has run in this process, and plain if the binary has the layout that go test gives.
	short, later, plain bool
}

// pick is for scripts. A negative time makes the benchmark fail.
func pick(condition bool, yes, no float64) float64 {
	if condition {
		return yes
	}
	return no
}
