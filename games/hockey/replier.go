package hockey

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/hockey/internal/coach"
)

// The replier is the manager that fields the best reply it has found to all of
// its opponent's teams so far, as in fictitious play. Trying every team against
// each of them would take a minute per series, so it evolves a shortlist instead.
type replier struct{}

const (
	shortlistSize = 6
	// After n pairs, a replier tries teams in scoutingPairs/n pairs with the
	// fast coach: the nth pair changes the history by one part in n.
	scoutingPairs = 800
	// memory is the number of different teams that it keeps, which bounds the
	// cost of a very long series. It forgets the one it saw first.
	memory = 100
)

func (replier) String() string { return replierName }

func (replier) start(g *game, rng *games.Rand) picker {
	s := &scout{game: g, rng: rng, tried: map[team]bool{}}
	return s.pick
}

// scoutingCost returns the nanoseconds that an entry spends scouting in a series.
// Scouting 800/n pairs after the nth comes to about 800·ln(pairs) in all. In a
// long series it costs more to play the shortlist against each new team seen.
func (g *game) scoutingCost(entry Entry, pairs int) float64 {
	if _, scouts := entry.manager.(replier); !scouts {
		return 0
	}
	return float64(float64(max(scoutingPairs*bits.Len(uint(pairs-1)), shortlistSize*(pairs-1))) * g.pairCost(g.fast))
}

// A scout is a replier's knowledge during one series.
type scout struct {
	game      *game
	rng       *games.Rand
	pairs     int
	history   []share // the opponent's teams, weighted by how often they played
	shortlist []prospect
	tried     map[team]bool // since the history last gained a team
	credit    float64       // pairs left to scout with
}

// A prospect is a team and its net goals per pair against each team of the history.
type prospect struct {
	team  team
	edges []float64
	total float64 // weighted by the history
}

func (s *scout) pick(last *team) team {
	if last == nil {
		return s.game.Random(s.rng).team
	}
	s.observe(*last)
	s.pairs++
	s.credit += scoutingPairs / float64(s.pairs)
	s.try(s.game.rules.counter(*last))
	for s.credit > 0 {
		s.try(s.invent())
	}
	return s.shortlist[0].team
}

// observe adds a team to the history, and ranks the shortlist again.
func (s *scout) observe(opponent team) {
	seen := slices.IndexFunc(s.history, func(h share) bool { return h.team == opponent })
	if seen < 0 {
		forgotten := max(len(s.history)+1-memory, 0)
		s.history = append(s.history[forgotten:], share{team: opponent})
		for i, p := range s.shortlist {
			s.shortlist[i].edges = append(p.edges[forgotten:], s.edge(p.team, opponent))
		}
		seen = len(s.history) - 1
		clear(s.tried)
	}
	s.history[seen].weight++
	for i, p := range s.shortlist {
		s.shortlist[i].total = s.weigh(p.edges)
		s.tried[p.team] = true
	}
	s.rank()
}

// invent returns a variation on the shortlist, or now and then a new idea.
func (s *scout) invent() team {
	if s.rng.IntN(4) == 0 {
		return s.game.Random(s.rng).team
	}
	parent := s.shortlist[s.rng.IntN(len(s.shortlist))].team
	return s.game.Mutate(Entry{team: parent}, s.rng).team
}

// try plays a team against the history, and shortlists it if it is good enough.
func (s *scout) try(t team) {
	if s.tried[t] || s.credit <= 0 {
		s.credit -= 0.125 // so that scouting ends even if every team has been tried
		return
	}
	s.tried[t] = true
	edges := make([]float64, len(s.history))
	for i, h := range s.history {
		edges[i] = s.edge(t, h.team)
	}
	s.credit -= float64(len(edges))
	s.shortlist = append(s.shortlist, prospect{t, edges, s.weigh(edges)})
	s.rank()
}

func (s *scout) edge(mine, theirs team) float64 {
	return games.ByNetPoints.Edge(coach.PlayPair(s.game.fast, mine, theirs))
}

func (s *scout) weigh(edges []float64) float64 {
	total := 0.0
	for i, h := range s.history {
		total += float64(h.weight * edges[i])
	}
	return total
}

func (s *scout) rank() {
	slices.SortStableFunc(s.shortlist, func(a, b prospect) int { return cmp.Compare(b.total, a.total) })
	s.shortlist = s.shortlist[:min(len(s.shortlist), shortlistSize)]
}
