package payoff

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/portable"
)

// Moran is a process in a population of fixed size. Again and again one member is
// copied, in proportion to its fitness, over one chosen at random (Nowak and others,
// "Emergence of cooperation and evolutionary stability in finite populations", 2004).
type Moran struct {
	Population int
	// Intensity is B in the fitness exp(B × payoff), where a payoff is the mean against all the others.
	Intensity float64
	Workers   int // 0 means one per core
}

// Takeovers is what becomes of mutants in a Moran process.
type Takeovers struct {
	// Fixation is the chance that one of the row's entry takes over a population of the column's.
	Fixation Matrix
	// LongRun is the share of time that the population spends at each entry when mutants are rare, and
	// equally likely to be any other. This is alpha-rank (Omidshafiei and others, 2019) for one population.
	LongRun []float64
}

// Takeovers works out a Moran process among the entries, without sampling.
func (m Matrix) Takeovers(ctx context.Context, process Moran) (Takeovers, error) {
	if err := cmp.Or(m.checkSquare(), limit.Check("Moran.Population", process.Population, 2, limit.MoranPopulation)); err != nil {
		return Takeovers{}, err
	}
	if !(process.Intensity >= 0 && process.Intensity*m.Span() <= limit.Selectivity) {
		return Takeovers{}, fmt.Errorf("the intensity must not be negative, nor over %g divided by the payoffs' span of %g, and it is %g", limit.Selectivity, m.Span(), process.Intensity)
	}
	n := len(m)
	fixation, moves := newMatrix(n, n), make([][]tiny, n) // from the row's population to the column's
	err := parallel.Do(ctx, process.Workers, n, func(r int) error {
		powers := make([]float64, process.Population)
		moves[r] = make([]tiny, n)
		known := map[[3]float64]tiny{} // where matches are won or lost, few pairs differ
		for mutant := range n {
			pair := [3]float64{m[mutant][mutant], m[mutant][r], m[r][mutant]}
			chance, ok := known[pair]
			if !ok {
				chance = process.fixation(pair[0], pair[1], pair[2], m[r][r], powers)
				known[pair] = chance
			}
			fixation[mutant][r], moves[r][mutant] = chance.float(), chance
		}
		return nil
	})
	if err != nil {
		return Takeovers{}, err
	}
	longRun, err := stationary(ctx, moves)
	return Takeovers{fixation, longRun}, err
}

// fixation returns the chance that one mutant takes over. It is 1 over a sum with a
// term for each count of mutants: the product, up to that count, of the residents' fitness over theirs.
func (p Moran) fixation(own, invading, resisting, resident float64, powers []float64) tiny {
	others := float64(p.Population - 1)
	powers[0] = 0
	for j := 1; j < len(powers); j++ {
		mutants := float64(j)
		advantage := invading - resident + (float64((mutants-1)*(own-invading))-float64(mutants*(resisting-resident)))/others
		powers[j] = powers[j-1] - float64(p.Intensity*advantage)
	}
	greatest, sum := slices.Max(powers), 0.0
	for _, power := range powers {
		if power -= greatest; power > -40 {
			sum += portable.QuickExp(power)
		}
	}
	return newTiny(1/sum, -greatest)
}
