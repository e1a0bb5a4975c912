//go:build !peers

package closure

import "example.com/gridlab/bench/internal/catalog/suite"

func peerContenders() []suite.Contender { return nil }
