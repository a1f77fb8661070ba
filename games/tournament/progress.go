package tournament

import (
	"context"
	"sync"

	"github.com/contender/contender/internal/parallel"
)

// A progress is told the share of some work that is done. It may be nil.
type progress func(share float64)

// split returns a progress for each part of the work, the parts being done in
// order and weighed by their costs.
func (p progress) split(costs ...float64) []progress {
	parts := make([]progress, len(costs))
	var total, before float64
	for _, cost := range costs {
		total += cost
	}
	if p == nil || total == 0 {
		return parts
	}
	for i, cost := range costs {
		start := before
		parts[i] = func(share float64) { p((start + float64(share*cost)) / total) }
		before += cost
	}
	return parts
}

// step returns the progress of part i of n equal ones.
func (p progress) step(i, n int) progress {
	if p == nil {
		return nil
	}
	return func(share float64) { p((float64(i) + share) / float64(n)) }
}

// each runs job(0) to job(n-1) on the workers. A job takes about cost
// nanoseconds; cheap ones are handed out many at a time.
func (o Options) each(ctx context.Context, n int, cost float64, report progress, job func(i int) error) error {
	const handful = 100_000 // nanoseconds
	size := int(handful/max(cost, 1)) + 1
	var mu sync.Mutex
	done := 0
	return parallel.Do(ctx, o.Workers, (n+size-1)/size, func(k int) error {
		first, end := k*size, min(n, (k+1)*size)
		for i := first; i < end; i++ {
			if err := job(i); err != nil {
				return err
			}
		}
		if report != nil {
			mu.Lock()
			defer mu.Unlock()
			done += end - first
			report(float64(done) / float64(n))
		}
		return nil
	})
}

// pairs returns the number of pairs among n.
func pairs(n int) float64 { return float64(n) * float64(n-1) / 2 }
