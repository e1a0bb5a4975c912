// Package seeded fixes the random seed of rapid, the property-testing library, so that
// tests which import it try the same cases on every run. Set RAPID_SEED or -rapid.seed to
// try others.
package seeded

import (
	"flag"

	_ "pgregory.net/rapid" // defines the flag
)

func init() {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		_ = seed.Set("1")
	}
}
