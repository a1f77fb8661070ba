// Package hockey is Match-Up, from Kenneth Ross's Programming and Problem
// Solving course at Columbia.
//
// A team is 15 skills that add up to 90. A match is a pair of games, each side
// at home once. In a game both coaches secretly split their teams into three
// lines of five; away sends its lines out one at a time and home answers each,
// and a player who is at least 3 better than the one opposite scores a goal.
//
// Good coaching is mixed, so a match between two teams is reported as its
// expectation: goals and pairs won may be fractions. A [Player] plays one
// side move by move, and so do the managers that have coaches of their own.
package hockey

import (
	"context"
	"errors"
	"math"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/hockey/internal/coach"
	"github.com/contender/contender/games/hockey/internal/live"
	"github.com/contender/contender/games/hockey/internal/teams"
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
	kind := games.Define("hockey", "split 90 points of skill among 15 players, who play in three lines of five", ruleSets, New)
	kind.Protocol = protocol
	return kind
}

// New returns the game under the given rules.
func New(rules Rules) (games.Breeder[Entry], error) {
	g, err := newGame(rules)
	if err != nil {
		return nil, err
	}
	return g, nil
}

func newGame(rules Rules) (*game, error) {
	rules, err := rules.checked()
	if err != nil {
		return nil, err
	}
	g := &game{rules: rules, teams: teams.NewSpace(coach.Rules{MinSkill: rules.MinSkill, MaxSkill: rules.MaxSkill, Margin: rules.Margin}, rules.Total)}
	exact := coach.Exact(&g.teams.Rules)
	switch rules.Coach {
	case fastName:
		g.plays, g.expects = g.teams.Fast, g.teams.Fast
	case exactName:
		g.plays, g.expects = exact, exact
	default:
		g.plays, g.expects = g.teams.Fast, exact
	}
	return g, nil
}

type game struct {
	rules          Rules
	teams          *teams.Space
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
	_ games.LivePlayer          = (*game)(nil)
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
	if c == g.teams.Fast {
		return 2 * c.Cost()
	}
	// Rules with more teams give each more different skills, and so more lineups.
	// The fourth root fits the times measured up to the widest rules.
	const usualTeams = 70_922
	return 2 * c.Cost() * max(math.Sqrt(math.Sqrt(float64(g.teams.Count())/usualTeams)), 1)
}

func (g *game) admit(entry Entry) {
	if teams.Total(entry.team[:]) != g.rules.Total && entry.manager == nil {
		games.Fail(errors.New("hockey: an entry is the zero value, or was made under rules with another total"))
	}
}

// CostModel implements games.CostModeller.
func (g *game) CostModel() games.CostModel[Entry] {
	return games.CostModel[Entry]{
		UsesLuck: Entry.isManager, Remembers: Entry.isManager, ExtraCost: g.thinkingCost,
		PlayMethod: g.plays.Name(), ExpectMethod: g.expects.Name(), Prepare: g.prepare,
	}
}

// Play returns the expectation of a pair of games, given the teams that managers
// pick. If a manager has its own coach, it returns how one pair went.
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
	if a.hasOwnCoach() || b.hasOwnCoach() {
		play := g.referee(ctx, a, b, seed)
		for pair := 0; pair < pairs && ctx.Err() == nil; pair++ {
			total.Add(live.Outcome(play()))
		}
		return total
	}
	pickA, pickB := g.picker(a, seed.Key(0)), g.picker(b, seed.Key(1))
	var lastA, lastB *live.Pair
	for pair := 0; pair < pairs && ctx.Err() == nil; pair++ {
		teamA, teamB := pickA(lastA), pickB(lastB)
		total.Add(coach.PlayPair(g.plays, teamA, teamB))
		lastA, lastB = &live.Pair{Opponent: teamB}, &live.Pair{Opponent: teamA}
	}
	return total
}

// referee returns the function that plays each pair of a series move by move.
func (g *game) referee(ctx context.Context, a, b Entry, seed games.Seed) func() [2]live.Record {
	playerA, playerB := g.player(ctx, a, g.plays, seed.Key(0)), g.player(ctx, b, g.plays, seed.Key(1))
	aHostsFirst := new(seed.Key(2).Rand()).IntN(2) == 0
	return func() [2]live.Record { return live.PlayPair(playerA, playerB, aHostsFirst) }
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
