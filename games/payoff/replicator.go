package payoff

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/contender/contender/internal/matrixgame"
	"github.com/contender/contender/internal/portable"
)

// A Trajectory is the course of a population under replicator dynamics. In one unit
// of time, an entry that is ahead of the mean by the whole of [Matrix.Span] grows e-fold.
type Trajectory struct {
	// Times rise in even ratios. Shares holds, for each, every entry's mean share since the one before.
	Times  []float64
	Shares [][]float64
	// Average is each entry's mean share over all of the time.
	Average []float64
	// Settled says that no average moved by 0.001 in either of the last two doublings of the time.
	Settled bool
}

const (
	settledMove = 0.001
	// Before leastTime, averages may be still only because nothing has had time to happen.
	leastTime, mostTime = 1 << 10, 1 << 40
	timesPerDoubling    = 8
	// mostWork bounds the products in a run that does not settle, to some ten seconds' worth.
	mostWork = 3e10
	// A step may add only so much to the error in a share's logarithm. Late steps are allowed more, since
	// by then only averages are shown, and the error chiefly damps the cycles around them.
	earlyError, lateError = 1e-4, 1e-2
	// A share below faint counts for nothing in the others' payoffs, though it can still grow back.
	faint = 1e-12
)

// Replicator follows a population in which each entry's share grows at the rate of its
// payoff less the mean (Taylor and Jonker, "Evolutionarily stable strategies and game
// dynamics", 1978). It starts from shares in proportion to some positive weights.
func (m Matrix) Replicator(ctx context.Context, weights []float64) (Trajectory, error) {
	if err := m.checkSquare(); err != nil {
		return Trajectory{}, err
	} else if len(weights) != len(m) || !(slices.Min(weights) > 0 && slices.Max(weights) <= math.MaxFloat64) {
		return Trajectory{}, errors.New("each entry needs a positive, finite weight")
	}
	p := newPopulation(m, weights)
	var t Trajectory
	before, calm := make([]float64, len(m)), 0
	for k := 0; calm < 2 && p.time < mostTime && p.work < mostWork; k++ {
		start := p.time
		if err := p.advance(ctx, portable.Pow(2, float64(k)/timesPerDoubling)); err != nil {
			return Trajectory{}, err
		}
		shares, average := make([]float64, len(m)), make([]float64, len(m))
		for i, lived := range p.lived {
			shares[i], average[i] = max(lived-before[i], 0)/(p.time-start), lived/p.time
		}
		copy(before, p.lived)
		t.Times, t.Shares = append(t.Times, p.time), append(t.Shares, shares)
		if k%timesPerDoubling == 0 {
			if calm++; p.time < leastTime || furthestApart(average, t.Average) >= settledMove {
				calm = 0
			}
			t.Average = average
		}
	}
	t.Settled = calm == 2
	return t, nil
}

func furthestApart(a, b []float64) (most float64) {
	for i := range a {
		most = max(most, math.Abs(a[i]-b[i]))
	}
	return most
}

// A population keeps the logarithms of its shares, so that an entry that all but dies out can return.
type population struct {
	against Matrix    // each entry's payoff against the row, as a share of the span
	powers  []float64 // the logarithms, but for a constant
	lived   []float64 // each share, added up over time
	now     moment

	time, step, work float64
}

// A moment is the shares at some time, and each entry's payoff against them.
type moment struct{ shares, payoffs []float64 }

func newPopulation(m Matrix, weights []float64) *population {
	p := &population{against: newMatrix(len(m), len(m)), lived: make([]float64, len(m)), step: 1}
	span := m.Span()
	for i, row := range m {
		p.powers = append(p.powers, portable.Log(weights[i]))
		for j, payoff := range row {
			// Adding the same to all payoffs against an opponent changes nothing, and this keeps them small.
			p.against[j][i] = (payoff - m[j][j]) / span
		}
	}
	p.now = p.at(p.powers)
	return p
}

func (p *population) at(powers []float64) moment {
	now := moment{make([]float64, len(powers)), make([]float64, len(powers))}
	portable.Softmax(now.shares, powers)
	const overhead = 1000 // of a moment, in products
	p.work += float64(overhead + 40*len(powers))
	for j, share := range now.shares {
		if share > faint {
			matrixgame.Subtract(now.payoffs, p.against[j], []float64{-share})
			p.work += float64(len(powers))
		}
	}
	return now
}

// moved returns a copy of x, plus rate times a length of time.
func moved(x, rate []float64, time float64) []float64 {
	x = slices.Clone(x)
	matrixgame.Subtract(x, rate, []float64{-time})
	return x
}

// advance runs to a time, or until the work is spent, by the classical Runge-Kutta
// method. A step's error is judged by how its last guess differs from where it ends.
func (p *population) advance(ctx context.Context, until float64) error {
	for start := p.time; p.time < until && (p.work < mostWork || p.time == start); {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		h := min(p.step, until-p.time)
		second := p.at(moved(p.powers, p.now.payoffs, h/2))
		third := p.at(moved(p.powers, second.payoffs, h/2))
		fourth := p.at(moved(p.powers, third.payoffs, h))
		powers, lived := p.powers, p.lived
		for k, stage := range [...]moment{p.now, second, third, fourth} {
			time := h / [...]float64{6, 3, 3, 6}[k]
			powers, lived = moved(powers, stage.payoffs, time), moved(lived, stage.shares, time)
		}
		end := p.at(powers)
		excess := h / 6 * furthestApart(fourth.payoffs, end.payoffs) / min(earlyError*max(p.time/256, 1), lateError)
		if excess <= 1 {
			p.powers, p.lived, p.now, p.time = powers, lived, end, min(p.time+h, until)
		}
		if excess > 1 || h == p.step {
			p.step = h * min(max(0.9/math.Sqrt(math.Sqrt(excess)), 0.2), 2)
		}
	}
	return nil
}
