package project

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestWorkThatIgnoresItsContextIsLeftBehind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		began, endless := time.Now(), make(chan error)
		defer close(endless)
		err := untilStopped(ctx, func() error { return <-endless })
		if took := time.Since(began); !errors.Is(err, context.DeadlineExceeded) || took != 61*time.Second {
			t.Errorf("%v after %v", err, took)
		}
	})
}
