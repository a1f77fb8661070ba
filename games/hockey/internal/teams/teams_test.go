package teams

import (
	"context"
	"math"
	"slices"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/hockey/internal/coach"
	"github.com/contender/contender/internal/parallel"
)

// greatestEdge tries every team against a mix.
func greatestEdge(t *testing.T, s *Space, mix Mix) (best Team, edge float64) {
	edges := make([]float64, s.Count())
	if err := parallel.Do(t.Context(), 0, len(edges), func(i int) error {
		reply := s.Numbered(i)
		for _, share := range mix {
			edges[i] += float64(share.Weight * s.Edge(reply, share.Team))
		}
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	edge = slices.Max(edges)
	return s.Numbered(slices.Index(edges, edge)), edge
}

func TestNoTeamBeatsTheShippedMix(t *testing.T) {
	s := NewSpace(shippedRules, shippedTotal)
	mix := s.Equilibrium(t.Context())
	if best, edge := greatestEdge(t, s, mix); edge > 1e-6 || math.Abs(mix.Total()-1) > 1e-6 {
		t.Errorf("%v has an edge of %v over weights that add up to %v", best, edge, mix.Total())
	}
}

func TestOtherRulesSolveForAMix(t *testing.T) {
	s := NewSpace(coach.Rules{MinSkill: 1, MaxSkill: 7, Margin: 2}, 60)
	ended, stop := context.WithCancel(t.Context())
	stop()
	s.Equilibrium(ended) // which must not be kept
	mix := s.Equilibrium(t.Context())
	if best, edge := greatestEdge(t, s, mix); edge > 0.1 {
		t.Errorf("%v has an edge of %v over %v", best, edge, mix)
	}
}

func TestNearestIsLegalAndKeepsALegalTeam(t *testing.T) {
	s, rng := NewSpace(shippedRules, shippedTotal), games.Seed(1).Rand()
	for range 200 {
		team := s.Random(&rng)
		skills := Only(team).Average()
		if got := s.Nearest(skills); got != team {
			t.Fatalf("%v becomes %v", team, got)
		}
		for i := range skills {
			skills[i] += 40*rng.Float64() - 20
		}
		if got := s.Nearest(skills); Total(got[:]) != s.Total || got[0] > 11 || got[coach.TeamSize-1] < 1 {
			t.Fatalf("%v becomes %v", skills, got)
		}
	}
}

func TestRepliesStayRightAsTheyForget(t *testing.T) {
	s, rng := NewSpace(shippedRules, shippedTotal), games.Seed(1).Rand()
	replies, opponent := s.NewReplies(shipped), s.Random(&rng)
	for range 2 * mostReplies {
		replies.Search(Only(s.Random(&rng)), 60, &rng)
		if best, edge := replies.Best(Only(opponent)); edge != s.Edge(best, opponent) || len(replies.teams) > mostReplies {
			t.Fatalf("of %d replies, %v is said to have an edge of %v", len(replies.teams), best, edge)
		}
	}
}
