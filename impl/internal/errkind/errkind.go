// Package errkind makes errors that match a sentinel under [errors.Is] and still
// have a message of their own. With fmt.Errorf and %w, the sentinel's text would
// have to appear in the message.
package errkind

// New returns an error that wraps kind and whose text is exactly message.
func New(kind error, message string) error { return &kindError{kind, message} }

type kindError struct {
	kind    error
	message string
}

func (e *kindError) Error() string { return e.message }

func (e *kindError) Unwrap() error { return e.kind }
