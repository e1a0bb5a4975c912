//go:build !peers

package paint

import "example.com/gridlab/bench/internal/catalog/suite"

func peerContenders() []suite.Contender { return nil }
