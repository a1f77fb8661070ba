package payoff

import (
	"context"
	"math"
	"math/bits"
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
	n, words := len(m), (len(m)+63)/64
	beats, losesTo := make([]uint64, n*words), make([]uint64, n*words)
	for i := range m {
		for j := range m {
			if m.lead(i, j) > 0 {
				beats[i*words+j/64] |= 1 << (j % 64)
				losesTo[j*words+i/64] |= 1 << (i % 64)
			}
		}
	}
	closings := 0 // a circle has three
	for i := range m {
		if ctx.Err() != nil {
			return math.NaN(), context.Cause(ctx)
		}
		for j := range m {
			if beats[i*words+j/64]>>(j%64)&1 == 1 {
				for w := range words {
					closings += bits.OnesCount64(beats[j*words+w] & losesTo[i*words+w])
				}
			}
		}
	}
	return float64(closings/3) / float64(n*(n-1)*(n-2)/6), nil
}

// Ladder returns the share of the squared leads that one rating for each entry explains, if a
// lead is taken to be the difference of two ratings. The rest goes round in circles (Jiang and others,
// "Statistical ranking and combinatorial Hodge theory", 2011). It is NaN if nobody leads anybody.
func (m Matrix) Ladder() float64 {
	var explained, all float64
	for i := range m {
		total := 0.0
		for j := range m {
			lead := m.lead(i, j)
			total, all = total+lead, all+float64(lead*lead)
		}
		explained += 2 * total * total / float64(len(m))
	}
	return explained / all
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
