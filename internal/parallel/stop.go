package parallel

import (
	"context"
	"time"
)

// Await returns what f does, or ctx's cause as soon as it ends. It is for work that
// cannot watch a context, such as reading a stalled pipe. Since f is then left
// running, it must change nothing that others see.
func Await[T any](ctx context.Context, f func() (T, error)) (none T, _ error) {
	var value T
	done := make(chan error, 1)
	go func() {
		done <- Guard(func() (err error) {
			value, err = f()
			return err
		})
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, context.Cause(ctx)
	}
}

// Linger returns a context that ends so long after ctx has, with the same cause.
// It is for the little work that gives a stopped search something to report.
func Linger(ctx context.Context, delay time.Duration) (context.Context, context.CancelFunc) {
	later, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(delay, func() { cancel(context.Cause(ctx)) }) })
	return later, func() { stop(); cancel(nil) }
}
