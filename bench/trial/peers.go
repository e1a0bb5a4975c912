//go:build peers

package trial

import (
	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/peers"
	"example.com/gridlab/impl/critical"
)

func peerContenders() []suite.Contender {
	return []suite.Contender{suite.NewContender("cpp_trial", "Peer: one seed at a time on an array of counters, in C++ at -O3.", suite.Decode[critical.Trial], peers.Trial, answer)}
}
