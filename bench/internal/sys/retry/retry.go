// Package retry is for tests that look at real times. Other programs can spoil any one
// measurement, while a fault spoils them all.
package retry

import "testing"

const attempts = 10

// Until fails the test with the last error if no attempt succeeds.
func Until(t testing.TB, attempt func() error) {
	t.Helper()
	var err error
	for range attempts {
		if err = attempt(); err == nil {
			return
		}
	}
	t.Errorf("in the last of %d attempts: %v", attempts, err)
}
