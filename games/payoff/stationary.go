package payoff

import (
	"context"
	"math"

	"github.com/contender/contender/internal/portable"
)

// stationary returns a Markov chain's long-run shares, given its moves, which it overwrites. It folds each
// state into those before it, and never subtracts, so even rare moves keep their digits (Grassmann,
// Taksar and Heyman, "Regenerative analysis and steady state distributions for Markov chains", 1985).
func stationary(ctx context.Context, moves [][]tiny) ([]float64, error) {
	for k := len(moves) - 1; k > 0; k-- {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		onward, leaving := moves[k][:k], zero
		for j := range onward {
			onward[j] = onward[j].tidied()
			leaving = leaving.plus(onward[j])
		}
		leaving = leaving.tidied()
		for _, row := range moves[:k] {
			via := row[k].tidied().over(leaving).tidied()
			row[k], row = via, row[:len(onward)]
			for j, move := range onward {
				row[j] = row[j].plus(via.times(move))
			}
		}
	}
	stays, total := []tiny{{1, 0}}, tiny{1, 0}
	for k := 1; k < len(moves); k++ {
		stay := zero
		for i := range k {
			stay = stay.plus(stays[i].times(moves[i][k]))
		}
		stays, total = append(stays, stay.tidied()), total.plus(stay).tidied()
	}
	shares := make([]float64, len(moves))
	for k, stay := range stays {
		shares[k] = stay.over(total).float()
	}
	return shares, nil
}

// A tiny is the positive number digits × 2^(level × levelBits). Chances far too small for
// a float still decide between two entries that each resist all mutants.
type tiny struct {
	digits float64 // at least 1; once tidied, also below a level's worth
	level  int64
}

const levelBits = 256

var zero = tiny{1, math.MinInt64 / 2}

// levelsDown scales digits to a higher level. By the last, even those of a product are nothing.
var levelsDown = [...]float64{1, 0x1p-256, 0x1p-512, 0}

// newTiny returns x × e^power.
func newTiny(x, power float64) tiny {
	const perLevel = levelBits * math.Ln2
	level := math.Floor(power / perLevel)
	return tiny{x * portable.QuickExp(power-float64(level*perLevel)), int64(level)}.tidied()
}

// float returns a number that is at most 1.
func (t tiny) float() float64 { return math.Ldexp(t.digits, int(max(t.level, -9))*levelBits) }

func (t tiny) tidied() tiny {
	for t.digits >= 1/levelsDown[1] {
		t = tiny{t.digits * levelsDown[1], t.level + 1}
	}
	if t.digits < 1 {
		t = tiny{t.digits / levelsDown[1], t.level - 1}
	}
	return t
}

func (t tiny) plus(u tiny) tiny {
	if t.level < u.level {
		t, u = u, t
	}
	return tiny{t.digits + float64(u.digits*levelsDown[min(uint64(t.level-u.level), 3)]), t.level}
}

// times and over take tidied numbers. A quotient must be tidied before it is added.
func (t tiny) times(u tiny) tiny { return tiny{float64(t.digits * u.digits), t.level + u.level} }
func (t tiny) over(u tiny) tiny  { return tiny{t.digits / u.digits, t.level - u.level} }
