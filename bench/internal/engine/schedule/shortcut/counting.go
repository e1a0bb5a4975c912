package shortcut

import (
	"fmt"
	"sync"

	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/sys/progress"
)

// counting shows how many of the matches' benchmarks have had a result, for as long as work takes.
func (s *Suite) counting(matches []*Match, work func() error) error {
	if len(matches) == 0 {
		return nil
	}
	var mu sync.Mutex
	awaited := map[*gotest.Benchmark]bool{}
	for _, m := range matches {
		for _, b := range m.Members {
			awaited[b.Benchmark] = true
		}
	}
	total := len(awaited)
	doing := func() string {
		return fmt.Sprintf("checking against go test, %d of %d", min(len(matches)*(total-len(awaited))/total+1, len(matches)), len(matches))
	}
	ran := func(b *gotest.Benchmark) {
		mu.Lock()
		defer mu.Unlock()
		delete(awaited, b)
		s.meter.Update(int64(total-len(awaited)), doing())
	}
	for _, group := range byPackages(matches) {
		for _, p := range group[0].packages() {
			defer p.Watch(ran)()
		}
	}
	s.meter.Begin(int64(total), 0)
	defer s.meter.Begin(progress.Unknown, 0)
	return s.meter.During(doing(), work)
}
