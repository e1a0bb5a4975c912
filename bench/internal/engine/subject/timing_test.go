package subject

import "testing"

func TestBenchtime(t *testing.T) {
	for text, want := range map[string]string{"50ms": "50ms", "100x": "100x", "0x": "", "-1s": "", "0s": "", "25h": "", "x": "", "5": ""} {
		var b Benchtime
		if err := b.Set(text); (err != nil) != (want == "") || err == nil && b.String() != want {
			t.Errorf("%q: got %v, %v", text, b, err)
		}
	}
}
