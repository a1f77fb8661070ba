package evolve

import (
	"context"
	"errors"
)

func (r *run[E]) trialBySchedule(ctx context.Context, entries []E, against opposition[E]) ([]float64, tally, error) {
	return nil, tally{}, errors.New("schedules are not available yet")
}
