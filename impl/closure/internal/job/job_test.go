package job

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/gridlab/impl/grid"
)

func TestMemoryIsBoundedByTheLimitAndByTheMachine(t *testing.T) {
	defer func(machine int64) { ceiling = machine }(ceiling)
	ceiling = 1 << 20
	for limit, message := range map[int64]string{
		1 << 10:       " 1 KiB",
		math.MaxInt64: " 1 MiB, the most that this machine can spare",
	} {
		j, most := &Job{MemoryLimit: limit}, min(limit, ceiling)
		if err := cmp.Or(j.Afford(most), j.AffordBox(most/4, 4, most/4)); err != nil {
			t.Errorf("limit %d: %v", limit, err)
		}
		for _, err := range []error{j.Afford(most + 1), j.AffordBox(most/4+1, 4, most/4+1)} {
			if !errors.Is(err, ErrMemoryLimit) || !strings.HasSuffix(err.Error(), message) {
				t.Errorf("limit %d: got %v, want it to end in %q", limit, err, message)
			}
		}
		if err := j.AffordBox(1<<32, 1<<32, 1<<32); !errors.Is(err, grid.ErrDeclined) {
			t.Errorf("limit %d: a box of 2⁶⁴ bytes gave %v", limit, err)
		}
	}
}

func TestProgressNeverFalls(t *testing.T) {
	var seen []int64
	j := &Job{MemoryLimit: 1, Context: t.Context(), Progress: func(cells int64) { seen = append(seen, cells) }}
	for _, cells := range []int64{5, 3, 8} {
		j.nextProgress = time.Time{}
		if err := j.Checkpoint(1, func() int64 { return cells }); err != nil {
			t.Fatal(err)
		}
	}
	if want := []int64{5, 5, 8}; !slices.Equal(seen, want) {
		t.Errorf("got %v, want %v", seen, want)
	}
}
