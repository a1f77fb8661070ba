package teams

import (
	"cmp"
	"slices"

	"github.com/contender/contender/games"
)

// shortlistSize trades the variety of a search against the games that a new opponent costs.
const shortlistSize = 6

// A shortlist evolves replies to some opponents, by keeping the best few teams that it has tried.
type shortlist struct {
	space     *Space
	opponents Mix
	prospects []prospect // the best first
	tried     map[Team]bool
}

// A prospect is a team and its net goals per pair against the opponents.
type prospect struct {
	team  Team
	edges []float64 // against each; only a Scout needs them again
	total float64   // by their weights
}

func (s *Space) newShortlist(opponents Mix) *shortlist {
	return &shortlist{space: s, opponents: opponents, tried: map[Team]bool{}}
}

// consider keeps a prospect if it is among the best few. A tie goes to the earlier.
func (l *shortlist) consider(p prospect) {
	l.tried[p.team] = true
	all := append(l.prospects, p)
	slices.SortStableFunc(all, func(a, b prospect) int { return cmp.Compare(b.total, a.total) })
	l.prospects = all[:min(len(all), shortlistSize)]
}

// try plays a team against the opponents and considers it, or reports false if it has been tried.
func (l *shortlist) try(t Team) bool {
	if l.tried[t] {
		return false
	}
	edges := make([]float64, len(l.opponents))
	for i, o := range l.opponents {
		edges[i] = l.space.Edge(t, o.Team)
	}
	l.consider(l.weigh(t, edges))
	return true
}

func (l *shortlist) weigh(t Team, edges []float64) prospect {
	p := prospect{team: t, edges: edges}
	for i, o := range l.opponents {
		p.total += float64(o.Weight * edges[i])
	}
	return p
}

// invent returns a variation on a prospect, or now and then a new idea.
func (l *shortlist) invent(rng *games.Rand) Team {
	if rng.IntN(4) == 0 {
		return l.space.Random(rng)
	}
	return l.space.Mutate(l.prospects[rng.IntN(len(l.prospects))].team, rng)
}

func (l *shortlist) best() Team { return l.prospects[0].team }
