package records

import "slices"

// Choice sorts the benchmarks of a comparison by whether its difference can reach them.
type Choice struct {
	// Chosen has every function that runs for its own sake, also if only for a look.
	Chosen    []Function `json:"chosen,omitempty"`
	Unchanged []Function `json:"unchanged,omitempty"`
	// Looks has the benchmarks of those that get one round, and Spared those that were seen to need none.
	Looks  []Look `json:"looks,omitempty"`
	Spared []Name `json:"spared,omitempty"`
	// Unreached names the changed functions that no benchmark reaches.
	Unreached []string `json:"unreached,omitempty"`
}

// Function is a benchmark function, with any sub-benchmarks.
type Function struct {
	Package string `json:"package"`
	Name    string `json:"name"`
	// Reason says why it was chosen. IsLook is true if none of its benchmarks is to get more than a look.
	Reason string `json:"reason,omitempty"`
	IsLook bool   `json:"look,omitempty"`
	// Sampled names those that are, unless all are.
	Sampled []string `json:"sampled,omitempty"`
	// Units are those that it may report besides the usual ones, if some of it is not sampled.
	Units []string `json:"units,omitempty"`
}

// AnyUnit stands for one whose name is computed.
const AnyUnit = "*"

// A Look is one round of a benchmark that the difference may affect, though it runs no changed code.
type Look struct {
	Name
	Reason string `json:"reason"`
	// IsStill is true once it has had that, and did not move. Its samples are then not kept.
	IsStill bool `json:"still,omitempty"`
}

// Still returns the benchmarks that had only a look.
func (c Choice) Still() (names []Name) {
	for _, look := range c.Looks {
		if look.IsStill {
			names = append(names, look.Name)
		}
	}
	return names
}

// Unsampled returns the functions that may have benchmarks which are rightly without samples.
func (c Choice) Unsampled() []Function {
	if len(c.Still())+len(c.Spared) == 0 {
		return c.Unchanged
	}
	return slices.Concat(c.Unchanged, c.Chosen)
}
