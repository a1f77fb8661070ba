package payoff

import (
	"context"

	"github.com/contender/contender/internal/matrixgame"
)

// Nash returns the symmetric equilibrium of greatest entropy in the game of leads:
// the most even mix of the entries over which none of them has a lead.
func (m Matrix) Nash(ctx context.Context) ([]float64, error) {
	leads := newMatrix(len(m), len(m))
	for i := range m {
		for j := range m {
			leads[i][j] = m.lead(i, j)
		}
	}
	return matrixgame.Symmetric(ctx, leads)
}
