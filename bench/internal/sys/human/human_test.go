package human

import "testing"

func TestDuration(t *testing.T) {
	for seconds, want := range map[float64]string{0: "0 ns", 5e-13: "0.500 ps", 1.234e-6: "1.23 µs", 9.9999e-4: "1.00 ms", 0.09999: "100 ms", 1234: "1,234 s"} {
		if got := Duration(seconds); got != want {
			t.Errorf("%v: got %s", seconds, got)
		}
	}
}

func TestFigure(t *testing.T) {
	for v, want := range map[float64]string{1: "1.00", 9.996: "10.0", 99.96: "100", 85_686.4: "85,686", 0.8444: "0.844"} {
		if got := Figure(v); got != want {
			t.Errorf("%v: got %s", v, got)
		}
	}
}
