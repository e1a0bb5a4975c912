package scratch

import "os"

// hold keeps the file open, and Windows then lets nobody remove it.
func hold(path string) (*os.File, error) { return os.Create(path) }

// takeOver returns the lock at a path if its owner is gone, and otherwise nil.
func takeOver(path string) *os.File {
	if os.Remove(path) != nil {
		return nil
	}
	file, _ := hold(path)
	return file
}

func release(file *os.File, path string) {
	_ = file.Close()
	_ = os.Remove(path)
}
