package matrixgame

import (
	"cmp"
	"context"
	"slices"

	"github.com/contender/contender/internal/portable"
)

// Symmetric returns the equilibrium of greatest entropy in a game that is the same
// for both players, so that lead[i][j] is -lead[j][i]. Unlike other equilibria it is
// unique, and shares weight evenly among strategies that play alike (Balduzzi and
// others, "Re-evaluating evaluation", 2018).
func Symmetric(ctx context.Context, lead [][]float64) ([]float64, error) {
	_, span, err := measure(lead)
	if err != nil {
		return nil, err
	}
	mix, err := anyEquilibrium(ctx, lead, span)
	if err != nil {
		return nil, err
	}
	return spreadOut(ctx, lead, span, mix)
}

// anyEquilibrium solves the game among a few strategies, and lets in those that beat
// the solution until none does. Most of a large field never comes into it.
func anyEquilibrium(ctx context.Context, lead [][]float64, span float64) ([]float64, error) {
	inside, game := []int{0}, NewGrowing([][]float64{{0}}, -span/2, span/2)
	for ctx.Err() == nil {
		solution, err := game.Solve()
		if err != nil {
			return nil, err
		}
		mix, gains := make([]float64, len(lead)), make([]float64, len(lead))
		for k, i := range inside {
			mix[i] = solution.Column[k]
		}
		var beating []int
		for i, row := range lead {
			if gains[i] = portable.Dot(row, mix); gains[i] > goodGap*span && !slices.Contains(inside, i) {
				beating = append(beating, i)
			}
		}
		if len(beating) == 0 {
			return mix, nil
		}
		// More at a time would take fewer solutions, of a larger game.
		slices.SortStableFunc(beating, func(i, j int) int { return cmp.Compare(gains[j], gains[i]) })
		beating = beating[:min(len(beating), 2+len(inside)/8)]
		for _, i := range beating {
			column := pick(lead[i], inside)
			for k := range column {
				column[k] = -column[k]
			}
			game.AddColumn(column)
		}
		inside = append(inside, beating...)
		for _, i := range beating {
			game.AddRow(pick(lead[i], inside))
		}
	}
	return nil, context.Cause(ctx)
}

func pick(row []float64, columns []int) []float64 {
	picked := make([]float64, len(columns))
	for k, j := range columns {
		picked[k] = row[j]
	}
	return picked
}
