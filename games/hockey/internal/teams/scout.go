package teams

import (
	"math/bits"
	"slices"

	"github.com/contender/contender/games"
)

const (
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
	// shortlist's opponents are the history: the other side's teams, weighted by how often they played.
	shortlist *shortlist
	rng       *games.Rand
	pairs     int
	credit    float64 // pairs left to scout with
}

// NewScout returns a Scout for one series.
func (s *Space) NewScout(rng *games.Rand) *Scout {
	return &Scout{shortlist: s.newShortlist(nil), rng: rng}
}

// Reply notes the opponent's last team, and returns the team to field next.
func (s *Scout) Reply(last Team) Team {
	s.observe(last)
	s.pairs++
	s.credit += scoutingPairs / float64(s.pairs)
	s.try(s.shortlist.space.Counter(last))
	for s.credit > 0 {
		s.try(s.shortlist.invent(s.rng))
	}
	return s.shortlist.best()
}

// observe adds a team to the history, and ranks the shortlist again.
func (s *Scout) observe(opponent Team) {
	l := s.shortlist
	seen := slices.IndexFunc(l.opponents, func(o Share) bool { return o.Team == opponent })
	if seen < 0 {
		forgotten := max(len(l.opponents)+1-memory, 0)
		l.opponents = append(l.opponents[forgotten:], Share{Team: opponent})
		for i, p := range l.prospects {
			l.prospects[i].edges = append(p.edges[forgotten:], l.space.Edge(p.team, opponent))
		}
		seen = len(l.opponents) - 1
		clear(l.tried)
	}
	l.opponents[seen].Weight++
	earlier := l.prospects
	l.prospects = nil
	for _, p := range earlier {
		l.consider(l.weigh(p.team, p.edges))
	}
}

// try offers a team to the shortlist, and pays for the pairs that it plays.
func (s *Scout) try(t Team) {
	if s.credit > 0 && s.shortlist.try(t) {
		s.credit -= float64(len(s.shortlist.opponents))
	} else {
		s.credit -= 0.125 // so that scouting ends even if every team has been tried
	}
}
