package checkout

import (
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settling lets an editor finish its steps, such as writing a file, renaming it and formatting it.
const settling = 100 * time.Millisecond

// Saves yields at once, and then whenever the working tree differs from what it last was, until ctx is done.
// Untracked files count as for [Repository.Changes].
func (r Repository) Saves(ctx context.Context, counts func(name string) bool) (<-chan struct{}, error) {
	watcher, err := fsnotify.NewWatcher()
	if err == nil {
		err = r.watchFolders(ctx, watcher)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot watch the files: %w", err)
	}
	saves := make(chan struct{}, 1)
	go func() {
		defer func() { _ = watcher.Close() }()
		state := "nothing yet"
		for quiet := time.NewTimer(0); ctx.Err() == nil; {
			select {
			case <-ctx.Done():
			case <-watcher.Events:
				quiet.Reset(settling)
			case <-watcher.Errors: //nolint:errcheck // Whatever it is, events were lost, so anything may have changed.
				quiet.Reset(settling)
			case <-quiet.C:
				// A folder may be new, or gone again already.
				_ = r.watchFolders(ctx, watcher)
				head, _ := r.Commit(ctx, "HEAD")
				changes, err := r.Changes(ctx, counts)
				if err == nil && head+changes != state {
					state = head + changes
					signal(saves)
				}
			}
		}
	}()
	return saves, nil
}

func signal(saves chan<- struct{}) {
	select {
	case saves <- struct{}{}:
	default:
	}
}

// watchFolders takes folders and not files, since editors save by renaming.
func (r Repository) watchFolders(ctx context.Context, watcher *fsnotify.Watcher) error {
	ignored, err := r.Ignored(ctx)
	if err != nil {
		return err
	}
	return filepath.WalkDir(string(r), func(path string, entry fs.DirEntry, err error) error {
		name, _ := filepath.Rel(string(r), path)
		switch {
		case err != nil || !entry.IsDir():
			return nil //nolint:nilerr // What cannot be read is in no build.
		case entry.Name() == ".git" || slices.Contains(ignored, filepath.ToSlash(name)+"/"):
			return fs.SkipDir
		}
		return watcher.Add(path)
	})
}
