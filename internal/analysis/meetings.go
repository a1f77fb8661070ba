package analysis

import (
	"context"
	"math"
	"slices"

	"github.com/contender/contender/games/payoff"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/portable"
	"github.com/contender/contender/internal/stats"
)

// meetings are the payoffs among one round's entries, or among representatives of them if they are many.
type meetings struct {
	payoff.Expectation
	members  []member
	entrants float64
	chosen   []int     // the member in each row
	nearest  []int     // the row that stands for each member
	weights  []float64 // the entrants that each row stands for
}

func (p *pool[E]) meet(ctx context.Context, round, most int, opts arena.Options) (*meetings, error) {
	s := p.rounds[round]
	m := &meetings{members: p.members[s.from:s.to], entrants: float64(s.entrants)}
	m.chosen = m.representatives(most)
	entries, centres := make([]E, len(m.chosen)), make([]int, len(m.chosen))
	for k, i := range m.chosen {
		entries[k], centres[k] = p.entries[s.from+i], s.from+i
	}
	var err error
	if m.nearest, err = p.nearest(ctx, s.from, s.to, centres); err != nil {
		return nil, err
	}
	m.weights = make([]float64, len(m.chosen))
	for i, k := range m.nearest {
		m.weights[k] += float64(m.members[i].copies)
	}
	m.Expectation, err = payoff.Expect(ctx, p.game, entries, payoff.Options{Seed: opts.Seed, Repeats: opts.Repeats, Workers: opts.Workers, Progress: opts.Progress})
	return m, err
}

// representatives returns all the members, or else a fair sample of about so many, with at least one of every type.
func (m *meetings) representatives(most int) []int {
	copies := make([]float64, len(m.members))
	for i, member := range m.members {
		copies[i] = float64(member.copies)
	}
	chosen, _ := spaced(copies, most)
	var present [mostTypes]bool
	for _, i := range chosen {
		present[m.members[i].kind] = true
	}
	for i, member := range m.members {
		if !present[member.kind] {
			chosen, present[member.kind] = append(chosen, i), true
		}
	}
	slices.Sort(chosen)
	return chosen
}

// fitness returns a row's mean payoff against the other entrants, or against itself if it is alone.
func (m *meetings) fitness(row int) float64 {
	own := m.Matrix[row][row]
	if m.entrants == 1 {
		return own
	}
	return (portable.Dot(m.Matrix[row], m.weights) - own) / (m.entrants - 1)
}

// beats reports whether one row leads another by more than any error.
func (m *meetings) beats(i, j int) bool {
	lead := m.Matrix[i][j] - m.Matrix[j][i]
	if m.Margins != nil {
		lead -= m.Margins[i][j] + m.Margins[j][i]
	}
	return stats.RoundScore(lead) > 0
}

// wins returns the matrix that has 1 where the row beats the column, and otherwise 0.
func (m *meetings) wins() payoff.Matrix {
	wins := make(payoff.Matrix, len(m.Matrix))
	for i := range wins {
		wins[i] = make([]float64, len(wins))
		for j := range wins {
			if m.beats(i, j) {
				wins[i][j] = 1
			}
		}
	}
	return wins
}

// compareTypes fills in how the round's types do against each other.
func (m *meetings) compareTypes(types []Type) {
	var totals, squaredErrors [mostTypes][mostTypes]float64
	var sizes, fitness [mostTypes]float64
	for i, row := range m.Matrix {
		a := m.members[m.chosen[i]].kind
		sizes[a], fitness[a] = sizes[a]+m.weights[i], fitness[a]+float64(m.weights[i]*m.fitness(i))
		for j, payoff := range row {
			b, pairs := m.members[m.chosen[j]].kind, m.weights[i]*m.weights[j]
			if totals[a][b] += float64(pairs * payoff); m.Margins != nil {
				margin := pairs * m.Margins[i][j]
				squaredErrors[a][b] += float64(margin * margin)
			}
		}
	}
	for t := range types {
		mine, a := &types[t], types[t].Type-1
		mine.Fitness = fitness[a] / sizes[a]
		for _, other := range types {
			b := other.Type - 1
			mine.Payoffs = append(mine.Payoffs, totals[a][b]/(sizes[a]*sizes[b]))
			if lead := totals[a][b] - totals[b][a] - math.Sqrt(squaredErrors[a][b]) - math.Sqrt(squaredErrors[b][a]); stats.RoundScore(lead/(sizes[a]*sizes[b])) > 0 {
				mine.Beats = append(mine.Beats, other.Type)
			}
		}
	}
}
