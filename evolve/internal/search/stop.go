package search

import (
	"context"
	"fmt"
	"time"

	"github.com/contender/contender/internal/parallel"
)

// Grace is the longest that each step of scoring a stopped search's entry may
// take. Their work is budgeted, so only a very slow game or machine meets it.
// Longer would give such a game a result more often, and make it slower to stop.
const Grace = 900 * time.Millisecond

// ExplainStop says why there is no result, if an error only says that ctx has ended.
func ExplainStop(ctx context.Context, err error) error {
	if parallel.Stopped(ctx, err) {
		return fmt.Errorf("stopped before any entry could be scored, so there is no result; allow more time, or make a meeting shorter (%w)", err)
	}
	return err
}
