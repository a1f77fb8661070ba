package teams

import (
	"context"
	"fmt"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/hockey/internal/coach"
	"github.com/contender/contender/internal/matrixgame"
)

// The rules that the shipped mix is for.
var shippedRules = coach.Rules{MinSkill: 1, MaxSkill: 11, Margin: 3}

const shippedTotal = 90

// shipped is the mix that "contender solve hockey --seed 1" found. No team beats it under the fast coach.
var shipped = Mix{
	{Team{10, 10, 10, 10, 10, 9, 9, 9, 4, 4, 1, 1, 1, 1, 1}, 0.281575298},
	{Team{8, 7, 7, 7, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 1}, 0.149821543},
	{Team{8, 8, 8, 8, 8, 8, 8, 8, 8, 5, 5, 5, 1, 1, 1}, 0.078111580},
	{Team{10, 10, 10, 10, 10, 10, 10, 5, 5, 5, 1, 1, 1, 1, 1}, 0.054519910},
	{Team{8, 7, 7, 7, 7, 7, 7, 7, 7, 6, 4, 4, 4, 4, 4}, 0.050257528},
	{Team{8, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 4, 4, 2, 2}, 0.037777500},
	{Team{10, 9, 9, 9, 9, 9, 9, 9, 8, 4, 1, 1, 1, 1, 1}, 0.035043354},
	{Team{9, 9, 9, 8, 8, 8, 8, 8, 8, 4, 4, 4, 1, 1, 1}, 0.028103764},
	{Team{9, 8, 8, 8, 7, 7, 7, 7, 7, 7, 6, 6, 1, 1, 1}, 0.027360901},
	{Team{8, 8, 8, 8, 8, 8, 7, 5, 5, 5, 4, 4, 4, 4, 4}, 0.026947915},
	{Team{8, 7, 7, 7, 7, 7, 7, 7, 7, 6, 6, 6, 6, 1, 1}, 0.024950201},
	{Team{8, 8, 8, 7, 7, 7, 7, 7, 7, 7, 7, 7, 1, 1, 1}, 0.022982838},
	{Team{8, 8, 8, 8, 7, 7, 7, 7, 6, 6, 6, 6, 4, 1, 1}, 0.022336258},
	{Team{8, 8, 8, 8, 8, 8, 5, 5, 5, 5, 5, 5, 4, 4, 4}, 0.020939655},
	{Team{8, 8, 8, 8, 8, 7, 7, 7, 7, 7, 6, 6, 1, 1, 1}, 0.019100466},
	{Team{8, 8, 8, 8, 8, 7, 7, 5, 5, 5, 5, 4, 4, 4, 4}, 0.018978461},
	{Team{8, 8, 8, 8, 8, 6, 6, 6, 6, 6, 6, 6, 6, 1, 1}, 0.017659914},
	{Team{8, 8, 8, 8, 7, 7, 7, 7, 7, 7, 4, 4, 4, 2, 2}, 0.017449064},
	{Team{9, 8, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 1, 1, 1}, 0.016465238},
	{Team{7, 7, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 4}, 0.012895115},
	{Team{9, 8, 8, 8, 8, 8, 8, 5, 4, 4, 4, 4, 4, 4, 4}, 0.010248986},
	{Team{9, 9, 8, 8, 8, 7, 7, 5, 5, 4, 4, 4, 4, 4, 4}, 0.008323907},
	{Team{8, 8, 8, 8, 8, 8, 7, 7, 7, 7, 7, 4, 1, 1, 1}, 0.005622856},
	{Team{9, 9, 8, 7, 7, 6, 6, 6, 6, 6, 6, 6, 6, 1, 1}, 0.004850654},
	{Team{8, 8, 8, 8, 8, 8, 8, 8, 8, 4, 4, 4, 4, 1, 1}, 0.003908753},
	{Team{8, 8, 8, 7, 7, 7, 5, 5, 5, 5, 5, 5, 5, 5, 5}, 0.001986021},
	{Team{7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 2, 2, 2}, 0.000724410},
	{Team{8, 8, 8, 8, 8, 6, 5, 5, 5, 5, 5, 5, 5, 5, 4}, 0.000688313},
	{Team{10, 10, 10, 10, 10, 9, 8, 8, 5, 5, 1, 1, 1, 1, 1}, 0.000369596},
}

// Solving for other rules trades a wait of seconds against the edge that is left.
const (
	solvingRounds = 80   // at most
	solvingTries  = 600  // teams per round
	solvedEdge    = 0.01 // goals per pair that a reply must gain to count
	solvedRounds  = 5    // in a row without such a reply
)

// Equilibrium returns a mix of teams that no team beats by much under the fast coach.
// Under other rules than the default, the first call solves for one. That mix is only the
// best found, and if ctx ends it is any mix.
func (s *Space) Equilibrium(ctx context.Context) Mix {
	if s.Rules == shippedRules && s.Total == shippedTotal {
		return shipped
	}
	s.solving.Lock()
	defer s.solving.Unlock()
	if s.solved != nil {
		return s.solved
	}
	mix := s.solve(ctx)
	if ctx.Err() == nil {
		s.solved = mix
	}
	return mix
}

// solve is a double oracle: it adds replies to the mix to a list, and solves the game among
// that list again. Package equilibrium's cannot serve, since games do not import evolve.
// Its luck is its own, so that the mix depends on the rules alone.
func (s *Space) solve(ctx context.Context) Mix {
	rng, mix := games.Seed(0).Rand(), Only(s.Numbered(0))
	replies := s.NewReplies(mix)
	for round, quiet := 0, 0; round < solvingRounds && quiet < solvedRounds && ctx.Err() == nil; round++ {
		replies.Search(mix, solvingTries, &rng)
		if _, edge := replies.Best(mix); edge < solvedEdge {
			quiet++
			continue
		}
		payoff := make([][]float64, len(replies.teams))
		for i, t := range replies.teams {
			for _, edge := range replies.against(t) {
				payoff[i] = append(payoff[i], -edge)
			}
		}
		solution, err := matrixgame.Solve(payoff)
		if err != nil {
			games.Fail(fmt.Errorf("hockey: solving for a mix of teams: %w", err))
		}
		mix, quiet = nil, 0
		for i, weight := range solution.Row {
			mix = mix.Add(replies.teams[i], weight)
		}
	}
	return mix
}
