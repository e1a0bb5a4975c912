//go:build !peers

package trial

import "example.com/gridlab/bench/internal/catalog/suite"

func peerContenders() []suite.Contender { return nil }
