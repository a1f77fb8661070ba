package parallel

import (
	"cmp"
	"context"
	"io"
	"sync"
)

// Write makes n pieces of output on up to Workers(workers) goroutines, and writes
// them in order. piece appends one to a buffer. A worker holds only one at a time.
func Write(w io.Writer, workers, n int, piece func(out []byte, i int) []byte) error {
	buffers := sync.Pool{New: func() any { return new([]byte) }}
	// Piece i waits to hear of any failure before it. Jobs start in order, so it does not wait for ever.
	before := make([]chan error, n+1)
	for i := range before {
		before[i] = make(chan error, 1)
	}
	before[0] <- nil
	return Do(context.Background(), workers, n, func(i int) error {
		out := buffers.Get().(*[]byte)
		defer buffers.Put(out)
		err := Guard(func() error { *out = piece((*out)[:0], i); return nil })
		if err = cmp.Or(<-before[i], err); err == nil {
			err = Guard(func() error { _, err := w.Write(*out); return err })
		}
		before[i+1] <- err
		return err
	})
}
