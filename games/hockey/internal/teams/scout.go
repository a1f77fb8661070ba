package teams

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/contender/contender/games"
)

const (
	shortlistSize = 6
	// After n pairs, a Scout tries teams in scoutingPairs/n pairs with the
	// fast coach: the nth pair changes the history by one part in n.
	scoutingPairs = 800
	// memory is the number of different teams that it keeps, which bounds the
	// cost of a very long series. It forgets the one it saw first.
	memory = 100
)

// ScoutingPairs returns roughly the pairs that a Scout tries in a series.
// Scouting 800/n pairs after the nth comes to about 800·ln(pairs) in all. In a
// long series it costs more to play the shortlist against each new team seen.
func ScoutingPairs(pairs int) int {
	return max(scoutingPairs*bits.Len(uint(pairs-1)), shortlistSize*(pairs-1))
}

// A Scout fields the best reply it has found to all of its opponent's teams so
// far, as in fictitious play. Trying every team against each of them would take
// a minute per series, so it evolves a shortlist instead.
type Scout struct {
	space     *Space
	rng       *games.Rand
	pairs     int
	history   Mix // the opponent's teams, weighted by how often they played
	shortlist []prospect
	tried     map[Team]bool // since the history last gained a team
	credit    float64       // pairs left to scout with
}

// A prospect is a team and its net goals per pair against each team of the history.
type prospect struct {
	team  Team
	edges []float64
	total float64 // weighted by the history
}

// NewScout returns a Scout for one series.
func (s *Space) NewScout(rng *games.Rand) *Scout {
	return &Scout{space: s, rng: rng, tried: map[Team]bool{}}
}

// Reply notes the opponent's last team, and returns the team to field next.
func (s *Scout) Reply(last Team) Team {
	s.observe(last)
	s.pairs++
	s.credit += scoutingPairs / float64(s.pairs)
	s.try(s.space.Counter(last))
	for s.credit > 0 {
		s.try(s.space.invent(s.shortlist, s.rng))
	}
	return s.shortlist[0].team
}

// observe adds a team to the history, and ranks the shortlist again.
func (s *Scout) observe(opponent Team) {
	seen := slices.IndexFunc(s.history, func(h Share) bool { return h.Team == opponent })
	if seen < 0 {
		forgotten := max(len(s.history)+1-memory, 0)
		s.history = append(s.history[forgotten:], Share{Team: opponent})
		for i, p := range s.shortlist {
			s.shortlist[i].edges = append(p.edges[forgotten:], s.space.Edge(p.team, opponent))
		}
		seen = len(s.history) - 1
		clear(s.tried)
	}
	s.history[seen].Weight++
	for i, p := range s.shortlist {
		s.shortlist[i].total = s.weigh(p.edges)
		s.tried[p.team] = true
	}
	s.shortlist = shortlisted(s.shortlist)
}

// try plays a team against the history, and shortlists it if it is good enough.
func (s *Scout) try(t Team) {
	if s.tried[t] || s.credit <= 0 {
		s.credit -= 0.125 // so that scouting ends even if every team has been tried
		return
	}
	s.tried[t] = true
	edges := make([]float64, len(s.history))
	for i, h := range s.history {
		edges[i] = s.space.Edge(t, h.Team)
	}
	s.credit -= float64(len(edges))
	s.shortlist = append(s.shortlist, prospect{t, edges, s.weigh(edges)})
	s.shortlist = shortlisted(s.shortlist)
}

func (s *Scout) weigh(edges []float64) float64 {
	total := 0.0
	for i, h := range s.history {
		total += float64(h.Weight * edges[i])
	}
	return total
}

// shortlisted returns the best few prospects, the best first.
func shortlisted(all []prospect) []prospect {
	slices.SortStableFunc(all, func(a, b prospect) int { return cmp.Compare(b.total, a.total) })
	return all[:min(len(all), shortlistSize)]
}

// invent returns a variation on a shortlist, or now and then a new idea.
func (s *Space) invent(shortlist []prospect, rng *games.Rand) Team {
	if rng.IntN(4) == 0 {
		return s.Random(rng)
	}
	return s.Mutate(shortlist[rng.IntN(len(shortlist))].team, rng)
}
