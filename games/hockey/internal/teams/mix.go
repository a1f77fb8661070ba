package teams

import (
	"cmp"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/hockey/internal/coach"
	"github.com/contender/contender/internal/stats"
)

// A Mix is distinct teams, each with a weight.
type Mix []Share

// A Share is a team and its weight.
type Share struct {
	Team   Team
	Weight float64
}

// Only returns the mix of one team.
func Only(t Team) Mix { return Mix{{t, 1}} }

// Add gives a team more weight. Like append, it may change m.
func (m Mix) Add(t Team, weight float64) Mix {
	for i := range m {
		if m[i].Team == t {
			m[i].Weight += weight
			return m
		}
	}
	if weight > 0 {
		m = append(m, Share{t, weight})
	}
	return m
}

// Total adds up the weights.
func (m Mix) Total() (total float64) {
	for _, s := range m {
		total += s.Weight
	}
	return total
}

// Heaviest returns at most so many of the teams, heaviest first, with weights that add up to 1.
func (m Mix) Heaviest(most int) Mix {
	m = slices.Clone(m)
	slices.SortStableFunc(m, func(a, b Share) int { return cmp.Compare(b.Weight, a.Weight) })
	m = m[:min(most, len(m))]
	total := m.Total()
	for i := range m {
		m[i].Weight /= total
	}
	return m
}

// Draw picks a team by weight.
func (m Mix) Draw(rng *games.Rand) Team {
	return m[stats.Pick(m, func(s Share) float64 { return s.Weight }, float64(rng.Float64()*m.Total()))].Team
}

// Average returns the mean skill at each rank.
func (m Mix) Average() (skills [coach.TeamSize]float64) {
	total := m.Total()
	for _, s := range m {
		for rank, skill := range s.Team {
			skills[rank] += float64(s.Weight*float64(skill)) / total
		}
	}
	return skills
}
