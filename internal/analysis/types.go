package analysis

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/contender/contender/internal/parallel"
)

// A Type is the entrants of one round whose entries are nearest to the same typical one.
type Type struct {
	Type     int     `json:"type"`
	Entrants int     `json:"entrants"`
	Share    float64 `json:"share"`
	// Payoffs holds its mean payoff against each of the round's types, and Fitness is the mean of its entrants'.
	Payoffs []float64 `json:"payoffs"`
	Fitness float64   `json:"fitness"`
	// Beats lists the types that it leads, by more than any sampling error.
	Beats []int `json:"beats"`
}

const (
	mostTypes = 8 // that a reader can keep in mind
	// A further type must take leastGain off the distance that entries have from a single typical one.
	leastGain = 0.03
	// typeSample is how many entries choose the typical ones. The work grows with its square.
	typeSample = 1500
)

// sortIntoTypes gives every member its type, and returns the typical entries.
func (p *pool[E]) sortIntoTypes(ctx context.Context) ([]int, error) {
	shares := p.shares()
	sample, step := spaced(shares, typeSample)
	m := medoids{make([][]float64, len(sample)), make([]float64, len(sample))}
	err := parallel.Do(ctx, p.workers, len(sample), func(a int) error {
		m.weights[a] = max(shares[sample[a]], step) // it stands for any that were passed over
		m.distances[a] = make([]float64, len(sample))
		for b, j := range sample {
			m.distances[a][b] = p.distance(sample[a], j)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	var centres []int
	for _, a := range m.choose() {
		centres = append(centres, sample[a])
	}
	kinds, err := p.nearest(ctx, 0, len(p.members), centres)
	if err != nil {
		return nil, err
	}
	lately := map[int]int{} // the last round's entrants, by centre
	for i := p.rounds[len(p.rounds)-1].from; i < len(kinds); i++ {
		lately[centres[kinds[i]]] += p.members[i].copies
	}
	ordered := slices.SortedStableFunc(slices.Values(centres), func(a, b int) int { return cmp.Compare(lately[b], lately[a]) })
	for i, kind := range kinds {
		p.members[i].kind = slices.Index(ordered, centres[kind])
	}
	return ordered, nil
}

// medoids chooses points that the others are near to (Kaufman and Rousseeuw, "Finding groups in data", 1990, chapter 2).
type medoids struct {
	distances [][]float64
	weights   []float64
}

// choose adds one centre at a time while that is worth it, and after each moves every centre to wherever is best.
func (m medoids) choose() []int {
	first, whole := m.best(nil)
	centres, cost := []int{first}, whole
	for len(centres) < mostTypes {
		added, less := m.best(centres)
		more := append(slices.Clone(centres), added)
		for moved := true; moved; {
			moved = false
			for k := range more {
				if centre, least := m.best(slices.Delete(slices.Clone(more), k, k+1)); least < less {
					more[k], less, moved = centre, least, true
				}
			}
		}
		if !(cost-less > leastGain*whole) {
			break
		}
		centres, cost = more, less
	}
	return centres
}

// best returns the point that most lowers the weighted distance to the nearest centre, and what that then is.
func (m medoids) best(centres []int) (point int, least float64) {
	nearest := slices.Repeat([]float64{math.Inf(1)}, len(m.weights))
	for _, centre := range centres {
		for i, distance := range m.distances[centre] {
			nearest[i] = min(nearest[i], distance)
		}
	}
	for candidate, distances := range m.distances {
		cost := 0.0
		for i, distance := range distances {
			cost += float64(m.weights[i] * min(distance, nearest[i]))
		}
		if candidate == 0 || cost < least {
			point, least = candidate, cost
		}
	}
	return point, least
}

func typesPlayed(members []member, types, entrants int) (played []Type) {
	counts := make([]int, types)
	for _, m := range members {
		counts[m.kind] += m.copies
	}
	for kind, count := range counts {
		if count > 0 {
			played = append(played, Type{Type: kind + 1, Entrants: count, Share: float64(count) / float64(entrants), Beats: []int{}})
		}
	}
	return played
}
