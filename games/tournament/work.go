package tournament

import (
	"context"

	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/progress"
)

// each runs job(0) to job(n-1) on the workers. A job takes about cost
// nanoseconds; cheap ones are handed out many at a time.
func (o Options) each(ctx context.Context, n int, cost float64, report progress.Func, job func(i int) error) error {
	size, count := int(budget.Job/max(cost, 1))+1, report.Counter(n)
	return parallel.Do(ctx, o.Workers, (n+size-1)/size, func(k int) error {
		first, end := k*size, min(n, (k+1)*size)
		for i := first; i < end; i++ {
			if err := job(i); err != nil {
				return err
			}
		}
		count(end - first)
		return nil
	})
}

// pairs returns the number of pairs among n.
func pairs(n int) float64 { return float64(n) * float64(n-1) / 2 }
