package match

import (
	"fmt"
	"strings"
	"testing"
)

func TestALooserKeyCountsOnlyWhereItIsUnambiguous(t *testing.T) {
	whole, initial := By(func(s string) string { return s }), By(func(s string) string { return strings.Trim(s[:1], "_") })
	got := Pair(strings.Fields("a1 a2 b1 c1 d1 _1"), strings.Fields("a1 a3 b2 c2 c3 _2"), whole, initial)
	if fmt.Sprint(got) != "map[a1:a1 b1:b2]" {
		t.Error(got)
	}
}
