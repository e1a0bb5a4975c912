package solve

import (
	"context"
	"strings"
	"testing"
)

func TestAnswersComeOnlyForWhollyGoodInput(t *testing.T) {
	for _, c := range []struct {
		solve             func(Request, context.Context) error
		impl, input, want string
	}{
		{Request.King, "", "8 4 4 1 3 3 1", "YES\n"},
		{Request.King, "slice_bfs", "8 4 4 2 3 1 6", "NO\n"},
		{Request.King, "magic", "8 4 4 2 3 1 6", ""},
		{Request.Leaper, "", "2 2 3 0 2 1 3 5 10", "YES\nNO\n"},
		{Request.Leaper, "", "2 2 3 0 2 1 3 5 x", ""},
		{Request.Knights, "cross", "3", "0 0\n1 0\n0 1\n"},
	} {
		var out strings.Builder
		err := c.solve(Request{Impl: c.impl, Stdin: strings.NewReader(c.input), Out: &out}, t.Context())
		if out.String() != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%q: %q, %v", c.input, out.String(), err)
		}
	}
}
