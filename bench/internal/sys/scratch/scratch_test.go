package scratch

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyAbandonedFoldersAreCleared(t *testing.T) {
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	t.Setenv("TMP", temp)
	foreign := filepath.Join(temp, prefix+"123")
	live, errLive := New()
	killed, errKilled := New()
	if err := errors.Join(errLive, errKilled, os.Mkdir(foreign, 0o777)); err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(os.WriteFile(filepath.Join(killed.Path, "input"), nil, 0o666), killed.lock.Close()); err != nil {
		t.Fatal(err)
	}
	next, err := New()
	if err != nil {
		t.Fatal(err)
	}
	if next.Path != killed.Path || live.Path == killed.Path {
		t.Errorf("a path must be used again, but only once it is free: %s, %s, %s", live.Path, killed.Path, next.Path)
	}
	next.Remove()
	defer live.Remove()
	for path, kept := range map[string]bool{live.Path: true, foreign: true, killed.Path: false, next.Path: false} {
		if _, err := os.Stat(path); (err == nil) != kept {
			t.Errorf("%s: %v", path, err)
		}
	}
}
