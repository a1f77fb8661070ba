package payoff

import (
	"context"
	"math"

	"github.com/contender/contender/internal/matrixgame"
)

// Nash returns the symmetric equilibrium of greatest entropy in the game of leads:
// the most even mix of the entries over which none of them has a lead.
func (m Matrix) Nash(ctx context.Context) ([]float64, error) {
	if err := m.checkSquare(); err != nil {
		return nil, err
	}
	// A lead that is only rounding error must not decide between entries that play alike.
	leads, rounding := newMatrix(len(m), len(m)), 1e-9*m.Span()
	for i := range m {
		for j := range m {
			if lead := m.lead(i, j); math.Abs(lead) > rounding {
				leads[i][j] = lead
			}
		}
	}
	return matrixgame.Symmetric(ctx, leads)
}
