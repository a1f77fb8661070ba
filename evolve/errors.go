package evolve

import "errors"

// Kinds of error, for errors.Is.
var (
	// ErrSettings marks an error that blames a run's [Settings].
	ErrSettings = errors.New("invalid settings")
	// ErrResumable marks an interruption or a failure that left the run's folder fit to [Resume].
	ErrResumable = errors.New("the run can be resumed")
)

// A markedError is an error that also matches a kind, without a change to its message.
type markedError struct {
	error
	kind error
}

func (e markedError) Unwrap() []error { return []error{e.error, e.kind} }

// mark marks an error. It keeps nil.
func mark(kind, err error) error {
	if err == nil {
		return nil
	}
	return markedError{err, kind}
}
