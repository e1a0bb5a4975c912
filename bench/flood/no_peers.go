//go:build !peers

package flood

import "example.com/gridlab/bench/internal/catalog/suite"

func peerContenders() []suite.Contender { return nil }
