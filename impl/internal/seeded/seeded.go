// Package seeded is imported by tests to make their property checks repeatable.
// RAPID_SEED or -rapid.seed picks other cases.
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
