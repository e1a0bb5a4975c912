//go:build !peers

package regions

import "example.com/gridlab/bench/internal/catalog/suite"

func statsPeers() []suite.Contender { return nil }
func labelPeers() []suite.Contender { return nil }
