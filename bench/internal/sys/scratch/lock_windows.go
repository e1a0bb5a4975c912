package scratch

import "os"

// hold keeps the file open, and Windows then lets nobody remove it.
func hold(path string) (*os.File, error) { return os.Create(path) }

func isAbandoned(path string) bool { return os.Remove(path) == nil }
