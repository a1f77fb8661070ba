package teams

import (
	"slices"

	"github.com/contender/contender/games"
)

// Replies are the teams that searches have found to be good against something,
// with their edges against the opponents asked about. So a reply to any mix of
// those opponents costs no more games.
type Replies struct {
	space *Space
	teams []Team
	edges map[Team][]float64 // by opponent, for the first so many teams
	kept  int                // the teams that it started with
}

// These bound the memory of a long series, and the games that a new opponent costs.
const (
	mostReplies   = 240
	mostOpponents = 2000
)

// NewReplies starts from the teams of a mix.
func (s *Space) NewReplies(start Mix) *Replies {
	r := &Replies{space: s, edges: map[Team][]float64{}, kept: len(start)}
	for _, share := range start {
		r.teams = append(r.teams, share.Team)
	}
	return r
}

// against returns each reply's edge over an opponent.
func (r *Replies) against(opponent Team) []float64 {
	edges := r.edges[opponent]
	if len(edges) < len(r.teams) {
		for _, t := range r.teams[len(edges):] {
			edges = append(edges, r.space.Edge(t, opponent))
		}
		r.edges[opponent] = edges
	}
	return edges
}

func (r *Replies) totals(opponents Mix) []float64 {
	totals := make([]float64, len(r.teams))
	for _, s := range opponents {
		for i, edge := range r.against(s.Team) {
			totals[i] += float64(s.Weight * edge)
		}
	}
	return totals
}

// Best returns the best of the replies to a mix, and its edge.
func (r *Replies) Best(opponents Mix) (Team, float64) {
	totals := r.totals(opponents)
	most := slices.Max(totals)
	return r.teams[slices.Index(totals, most)], most
}

// Search tries so many variations on the best replies to a mix, and keeps the best that is new.
func (r *Replies) Search(opponents Mix, tries int, rng *games.Rand) {
	if len(r.teams) >= mostReplies || len(r.edges) >= mostOpponents {
		r.teams = slices.Delete(r.teams, r.kept, (r.kept+len(r.teams))/2)
		clear(r.edges)
	}
	l := r.space.newShortlist(opponents)
	for i, total := range r.totals(opponents) {
		l.consider(prospect{team: r.teams[i], total: total})
	}
	for range tries {
		l.try(l.invent(rng))
	}
	if !slices.Contains(r.teams, l.best()) {
		r.teams = append(r.teams, l.best())
	}
}
