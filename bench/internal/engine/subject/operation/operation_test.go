package operation

import "testing"

func TestADigestDependsOnValuesAndTheirOrder(t *testing.T) {
	seen := map[uint64]bool{0: true}
	for _, values := range [][]uint64{{0}, {0, 0}, {1, 2}, {2, 1}, {1, 3}} {
		var a Answer
		a.Mix(values...)
		if seen[a.Digest] {
			t.Errorf("%v has the digest of another", values)
		}
		seen[a.Digest] = true
	}
}

func TestAnAnswerIsCheckedByCountAndDigest(t *testing.T) {
	got := Answer{Count: 3, Digest: 7}
	for want, right := range map[Answer]bool{got: true, {Count: 3}: true, {Count: 4, Digest: 7}: false, {Count: 3, Digest: 8}: false} {
		if err := want.Check(got); (err == nil) != right {
			t.Errorf("%v against %v: %v", got, want, err)
		}
	}
}
