package subject

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/pprof/profile"
)

// ProfileKind is what a profile records.
type ProfileKind string

// The kinds of profile.
const (
	CPU    ProfileKind = "cpu"
	Memory ProfileKind = "mem"
	// Wait is the time for which an operation is blocked, asleep or in a system call.
	Wait ProfileKind = "wait"
)

// Set parses a flag's value.
func (k *ProfileKind) Set(text string) error {
	if kind := ProfileKind(text); kind != CPU && kind != Memory && kind != Wait {
		return fmt.Errorf("cannot profile %q; choose cpu, mem or wait", text)
	}
	*k = ProfileKind(text)
	return nil
}

func (k ProfileKind) String() string { return string(k) }

// Type names the value in a flag's usage.
func (ProfileKind) Type() string { return "cpu|mem|wait" }

// Profiled is a subject that can also be profiled, once it has passed its Check.
type Profiled interface {
	Checked
	Profile(ctx context.Context, kind ProfileKind, slot Slot) (Profile, error)
}

// Profile is what a subject recorded while it ran.
type Profile struct {
	Data []byte // in pprof's format
	// Baseline, if set, is the profile of a far shorter run. What the two have in common
	// is set-up, and is left out.
	Baseline []byte
	// Operations is how many more operations Data covers than Baseline.
	Operations int
	// Loop is the function that calls the benchmark, as package.Function. Its callers
	// are the same in every stack, and are not shown.
	Loop string
	Code Code
}

// CostColumn returns the index of the values that count in a profile of any kind, or -1.
func CostColumn(p *profile.Profile) int {
	return slices.IndexFunc(p.SampleType, func(t *profile.ValueType) bool {
		return t.Type == "cpu" || t.Type == "alloc_space" || t.Type == "delay"
	})
}

// Code says where the source of a profiled program is.
type Code struct {
	// Root is the folder from which files are named for the user.
	Root string
	// Locate returns the path of a file that a profile names, if that is the user's own code.
	Locate func(file string) (path string, isOwn bool)
	// Names has those of the packages, by their import paths. By default that is the end of the path.
	Names map[string]string
}
