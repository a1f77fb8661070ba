// Package hockey is Match-Up, from Kenneth Ross's Programming and Problem
// Solving course at Columbia.
//
// A team is 15 skills that add up to 90. A match is a pair of games, each side
// at home once. In a game both coaches secretly split their teams into three
// lines of five; away sends its lines out one at a time and home answers each,
// and a player who is at least 3 better than the one opposite scores a goal.
//
// Good coaching is mixed, so a match between two teams is reported as its
// expectation: goals and pairs won may be fractions.
package hockey

import (
	"sync"

	"github.com/contender/contender/games"
)

// An Entry is a team. Get one from the game's Parse or Random.
type Entry struct {
	team team
}

var ruleSets = []games.RuleSet[Rules]{{Name: "tournament", Rules: DefaultRules()}}

// Kind returns hockey as a command line names it.
func Kind() games.Kind[Entry] {
	return games.Define("hockey", "split 90 points of skill among 15 players, who play in three lines of five", ruleSets, New)
}

// New returns the game under the given rules.
func New(rules Rules) (games.Breeder[Entry], error) {
	rules, err := rules.checked()
	if err != nil {
		return nil, err
	}
	return &game{
		rules:  rules,
		table:  sync.OnceValue(func() *table { return newTable(rules) }),
		census: sync.OnceValue(func() *census { return newCensus(rules) }),
	}, nil
}

type game struct {
	rules  Rules
	table  func() *table
	census func() *census
}

// Info implements games.Describer.
func (g *game) Info() games.Info {
	return games.Info{
		Name: "hockey", Rules: games.DescribeRules(ruleSets, g.rules),
		Ranking: games.ByNetPoints, Points: "goals", Repeats: g.rules.Pairs, Certain: true, Columns: teamSize,
		MatchCost: 8000,
	}
}

// Play plays a pair of games.
func (g *game) Play(a, b Entry, _ games.Seed) games.Outcome {
	first, second := g.first(a.team, b.team), g.first(b.team, a.team)
	return games.Decide(float64(first.home+second.away), float64(first.away+second.home))
}

// first plays a game in which both sides form lines by rank, and home answers
// the first line on the guess that away has done so.
func (g *game) first(home, away team) score {
	t := g.table()
	round := func(h, a int) score {
		return t.round(line(home[h%lineCount*lineSize:]), line(away[a*lineSize:]))
	}
	best := score{away: teamSize + 1}
	for answer := range lineCount {
		for turn := 1; turn < lineCount; turn++ {
			if s := round(answer, 0).plus(round(answer+turn, 1)).plus(round(answer+2*turn, 2)); s.better(best) {
				best = s
			}
		}
	}
	return best
}
