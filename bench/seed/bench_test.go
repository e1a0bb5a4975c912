package seed

import (
	"fmt"
	"testing"

	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/seed"
)

func BenchmarkSearch(b *testing.B) {
	for _, c := range []struct {
		name string
		n    int
	}{{"free", 16}, {"arms", 1000}} {
		b.Run(fmt.Sprintf("case=%s/n=%d/impl=search", c.name, c.n), func(b *testing.B) {
			var found seed.Found
			var err error
			for b.Loop() {
				if found, err = seed.Search(b.Context(), c.n, seed.SearchOptions{Seed: 1, Steps: 4}); err != nil {
					b.Fatal(err)
				}
			}
			if set, err := closure.Dense(b.Context(), found.Seeds, closure.Options{}); err != nil || set.Count() != found.Cells {
				b.Fatalf("the search claims %d cells; dense gives %v, %v", found.Cells, set, err)
			}
			b.ReportMetric(float64(found.Evaluations)*float64(b.N)/b.Elapsed().Seconds(), "evals/s")
		})
	}
}
