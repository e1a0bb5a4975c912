//go:build !peers

package closure

import "example.com/gridlab/bench/internal/suite"

func peerContenders() []suite.Contender { return nil }
