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
	"context"
	"errors"
	"math"
	"sync"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/hockey/internal/coach"
)

// An Entry is a team, or a manager who picks a team for each pair of a series.
// Get one from the game's Parse or Random.
type Entry struct {
	team    team    // a legal team, even for a manager
	manager manager // nil for a fixed team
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
	g := &game{
		rules:     rules,
		teamIndex: sync.OnceValue(func() *teamIndex { return newTeamIndex(rules) }),
	}
	g.scoring = coach.Rules{MinSkill: rules.MinSkill, MaxSkill: rules.MaxSkill, Margin: rules.Margin}
	g.fast = coach.Fast(&g.scoring)
	exact := coach.Exact(&g.scoring)
	switch rules.Coach {
	case fastName:
		g.plays, g.expects = g.fast, g.fast
	case exactName:
		g.plays, g.expects = exact, exact
	default:
		g.plays, g.expects = g.fast, exact
	}
	return g, nil
}

type game struct {
	rules     Rules
	teamIndex func() *teamIndex

	scoring        coach.Rules
	fast           coach.Coach
	plays, expects coach.Coach // the fast or the exact one, for Play and for Expect
}

// The game's capabilities.
var (
	_ games.Describer           = (*game)(nil)
	_ games.CostModeller[Entry] = (*game)(nil)
	_ games.Series[Entry]       = (*game)(nil)
	_ games.LongSeries[Entry]   = (*game)(nil)
	_ games.Expecter[Entry]     = (*game)(nil)
	_ games.Screener[Entry]     = (*game)(nil)
	_ games.Neighbourer[Entry]  = (*game)(nil)
	_ games.Measurer[Entry]     = (*game)(nil)
	_ games.Enumerator[Entry]   = (*game)(nil)
	_ games.Mixer[Entry]        = (*game)(nil)
	_ games.Profiler[Entry]     = (*game)(nil)
	_ games.Tracer[Entry]       = (*game)(nil)
	_ games.Adviser[Entry]      = (*game)(nil)
	_ games.Analyser            = (*game)(nil)
	_ games.PlayerNamer         = (*game)(nil)
)

// Info implements games.Describer.
func (g *game) Info() games.Info {
	return games.Info{
		Name: "hockey", Rules: games.DescribeRules(ruleSets, g.rules),
		Ranking: games.ByNetPoints, Points: "goals", Repeats: g.rules.Pairs, Certain: true, Columns: teamSize,
		Genomes: "fixed teams", OtherEntries: "managers",
		MatchCost: g.pairCost(g.plays), ExpectCost: g.pairCost(g.expects),
		Headings: games.Headings{
			Entry:   []string{"skills", "lineup"},
			Entrant: []string{"coach", "manager"},
		},
	}
}

// pairCost returns roughly the nanoseconds that a coach spends on a pair of games.
func (g *game) pairCost(c coach.Coach) float64 {
	if c == g.fast {
		return 2 * c.Cost()
	}
	// Rules with more teams give each more different skills, and so more lineups.
	// The fourth root fits the times measured up to the widest rules.
	const usualTeams = 70_922
	return 2 * c.Cost() * max(math.Sqrt(math.Sqrt(float64(g.teamIndex().count())/usualTeams)), 1)
}

func (g *game) admit(entry Entry) {
	total := 0
	for _, skill := range entry.team {
		total += int(skill)
	}
	if total != g.rules.Total && entry.manager == nil {
		games.Fail(errors.New("hockey: an entry is the zero value, or was made under rules with another total"))
	}
}

// CostModel implements games.CostModeller.
func (g *game) CostModel() games.CostModel[Entry] {
	return games.CostModel[Entry]{
		UsesLuck: Entry.isManager, Remembers: Entry.isManager, ExtraCost: g.scoutingCost,
		PlayMethod: g.plays.Name(), ExpectMethod: g.expects.Name(), Prepare: g.prepare,
	}
}

// Play returns the expectation of a pair of games. The only luck is in the teams that managers pick.
func (g *game) Play(a, b Entry, seed games.Seed) games.Outcome {
	return g.series(context.Background(), a, b, seed, 1)
}

// PlaySeries implements games.Series.
func (g *game) PlaySeries(a, b Entry, seed games.Seed, repeats int) games.Outcome {
	return g.PlaySeriesUntil(context.Background(), a, b, seed, repeats)
}

// PlaySeriesUntil implements games.LongSeries.
func (g *game) PlaySeriesUntil(ctx context.Context, a, b Entry, seed games.Seed, repeats int) games.Outcome {
	return g.series(ctx, a, b, seed.Key(0), repeats)
}

func (g *game) series(ctx context.Context, a, b Entry, seed games.Seed, pairs int) games.Outcome {
	g.admit(a)
	g.admit(b)
	if a.manager == nil && b.manager == nil {
		return coach.PlayPair(g.plays, a.team, b.team).Times(float64(pairs))
	}
	var total games.Outcome
	pickA, pickB := g.picker(a, seed.Key(0)), g.picker(b, seed.Key(1))
	var lastA, lastB *team
	for pair := 0; pair < pairs && ctx.Err() == nil; pair++ {
		teamA, teamB := pickA(lastB), pickB(lastA)
		total.Add(coach.PlayPair(g.plays, teamA, teamB))
		lastA, lastB = &teamA, &teamB
	}
	return total
}

// Expect implements games.Expecter, for teams and mixes.
func (g *game) Expect(a, b Entry) (games.Outcome, bool) {
	g.admit(a)
	g.admit(b)
	var total games.Outcome
	all, ok := pairings(a, b)
	for _, p := range all {
		total.Add(coach.PlayPair(g.expects, p.a, p.b).Times(p.chance))
	}
	return total, ok
}

// prepare returns a job for each game of Expect(a, b). The exact coach remembers them.
func (g *game) prepare(a, b Entry) (jobs []func()) {
	all, _ := pairings(a, b)
	for _, p := range all {
		jobs = append(jobs, func() { g.expects.Odds(p.a, p.b) }, func() { g.expects.Odds(p.b, p.a) })
	}
	return jobs
}
