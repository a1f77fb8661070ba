// Package parallel spreads numbered jobs over goroutines, and turns a panic in
// a game's code into an error.
package parallel

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Workers returns the number of goroutines to use: n, or one per core if n is not positive.
func Workers(n int) int {
	if n <= 0 {
		return runtime.GOMAXPROCS(0)
	}
	return n
}

// Do runs job(0) to job(n-1) on up to Workers(workers) goroutines. It starts no
// more jobs once one fails or ctx ends. It returns the error of the lowest job
// that failed, or else ctx's cause if a job was left undone.
func Do(ctx context.Context, workers, n int, job func(i int) error) error {
	var (
		next     atomic.Int64
		mu       sync.Mutex
		failedAt = n
		failure  error
	)
	work := func() {
		for ctx.Err() == nil {
			i := int(next.Add(1)) - 1
			if i >= n {
				return
			}
			if err := Guard(func() error { return job(i) }); err != nil {
				next.Store(int64(n))
				mu.Lock()
				if i < failedAt {
					failedAt, failure = i, err
				}
				mu.Unlock()
			}
		}
	}
	var group sync.WaitGroup
	for range min(Workers(workers), n) - 1 {
		group.Go(work)
	}
	work()
	group.Wait()
	if failure == nil && int(next.Load()) < n {
		return context.Cause(ctx)
	}
	return failure
}

// Stopped reports whether an error only says that ctx has ended.
func Stopped(ctx context.Context, err error) bool {
	return ctx.Err() != nil && errors.Is(err, context.Cause(ctx))
}

// UnlessStopped returns err, or nil if it only says that ctx has ended.
func UnlessStopped(ctx context.Context, err error) error {
	if Stopped(ctx, err) {
		return nil
	}
	return err
}

// Guard calls f, and returns a panic in it as an error.
func Guard(f func() error) (err error) {
	defer Recover(&err)
	return f()
}

// Recover, when deferred, stores a panic in *err with its stack. Every exported
// function that calls a user's game defers it.
func Recover(err *error) {
	switch value := recover().(type) {
	case nil:
	case abort:
		*err = value.error
	default:
		*err = fmt.Errorf("panic: %v\n\n%s", value, debug.Stack())
	}
}

// Abort panics with an error that [Recover] returns as it is, without a stack.
// It is for a failure that is met where no error can be returned.
func Abort(err error) { panic(abort{err}) }

type abort struct{ error }
