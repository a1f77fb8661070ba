package payoff

import (
	"context"
	"math"
)

// These are for a square matrix, in which one entry beats another if it gets
// more from their meeting. Each returns NaN if there are too few entries.

// Setbacks returns the share of pairs in which the earlier entry beats the later.
// Of a search's champions, it is 0 under steady progress and a half where there
// is none (Cliff and Miller, "Tracking the Red Queen", 1995).
func (m Matrix) Setbacks() float64 {
	var setbacks, pairs float64
	for later := range m {
		for earlier := range later {
			if pairs++; m.lead(earlier, later) > 0 {
				setbacks++
			}
		}
	}
	return setbacks / pairs
}

// Circles returns the share of threes that beat each other in a circle. It is 0
// if the entries can be put in order, and a quarter if coins decide their meetings.
func (m Matrix) Circles(ctx context.Context) (float64, error) {
	var circles, threes float64
	for i := range m {
		if ctx.Err() != nil {
			return math.NaN(), context.Cause(ctx)
		}
		for j := range i {
			for k := range j {
				x, y, z := m.lead(i, j), m.lead(j, k), m.lead(k, i)
				if threes++; min(x, y, z) > 0 || max(x, y, z) < 0 {
					circles++
				}
			}
		}
	}
	return circles / threes, nil
}

func (m Matrix) lead(i, j int) float64 { return m[i][j] - m[j][i] }

// InPairs returns each entry's mean payoff in a population that is half itself
// and half the opponent. Where the game is not zero-sum, that and not the lead
// in one meeting says which of two entries a tournament would rank higher.
func (m Matrix) InPairs() Matrix {
	pairs := make(Matrix, len(m))
	for i, row := range m {
		for _, payoff := range row {
			pairs[i] = append(pairs[i], (row[i]+payoff)/2)
		}
	}
	return pairs
}
