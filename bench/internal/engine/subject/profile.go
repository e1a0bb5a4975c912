package subject

import "context"

// ProfileKind is what a profile records.
type ProfileKind string

// The kinds of profile.
const (
	CPU    ProfileKind = "cpu"
	Memory ProfileKind = "mem"
)

// Profiled is a subject that can also be profiled, once it has passed its Check.
type Profiled interface {
	Subject
	Profile(ctx context.Context, kind ProfileKind) (Profile, error)
}

// Profile is what a subject recorded while it ran.
type Profile struct {
	Data []byte // in pprof's format
	// Loop is the function that holds the timed loop, as package.Function. Its callers
	// are the same in every stack, and are not shown.
	Loop string
}
